import { existsSync, readdirSync } from 'node:fs'
import { posix } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { BLOCK, blocksOf, PAGES, read } from '../support/manual.ts'

const proseOf = (page) => read(page).replace(BLOCK, '')

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

const unindented = (code) => `\n${code.trim().replace(/^ +/gm, '')}\n`

describe.each(['README.md', ...PAGES])('%s', (page) => {
  // `npm run generate` rewrites the pages.
  test('shows whole files as they are', async () => {
    const fresh = read(page).replace(BLOCK, (block, from, file, language) =>
      file && !from ? `<!-- ${file} -->\n\n\`\`\`${language}\n${read(file)}\`\`\`` : block,
    )
    await expect(fresh).toMatchFileSnapshot(ROOT + page)
  })

  test('shows excerpts that stand in their files, with "// …" where lines are left out', () => {
    for (const { file, code } of blocksOf(page).filter(({ from }) => from)) {
      for (const stretch of code.split(/^ *\/\/ …$/m)) expect(unindented(read(file))).toContain(unindented(stretch))
    }
  })

  test('has no code but that of examples', () => {
    const isCode = ({ language }) => !['sh', 'text'].includes(language)
    expect(blocksOf(page).filter((block) => isCode(block) && !block.file?.startsWith('examples/'))).toEqual([])
  })

  test('links only to files and headings that exist', () => {
    const links = Array.from(proseOf(page).matchAll(/\]\(([^):]+)\)/g), ([, link]) => link)
    const isBroken = (link) => {
      const [path, anchor] = link.split('#')
      const target = path ? posix.join(posix.dirname(page), path) : page
      return !existsSync(ROOT + target) || (anchor !== undefined && !anchorsOf(target).includes(anchor))
    }
    expect(links.filter(isBroken)).toEqual([])
  })
})

test("the README's table lists every page", () => {
  const listed = Array.from(read('README.md').matchAll(/^\| \[[^\]]+\]\((docs\/[^)]+)\)/gm), ([, page]) => page)
  expect(listed.sort()).toEqual(PAGES.toSorted())
})

test('every example is named by a test', () => {
  const tests = readdirSync(`${ROOT}test`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => read(`test/${name}`))
    .join('\n')
  const isNamed = (name) => tests.includes(`examples/${name.replace(/\.ts$/, '.')}`)
  expect(readdirSync(`${ROOT}examples`).filter((name) => !isNamed(name))).toEqual([])
})
