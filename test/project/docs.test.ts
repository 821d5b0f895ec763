import { readdirSync } from 'node:fs'
import { parseTree } from 'hordetree'
import { renderTree } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { BLOCK, blocksOf, brokenLinksOf, PAGES, read } from '../support/manual.ts'

/** In a block of text, a tree file is shown as its outline. */
const shown = (file, language) =>
  language === 'text' && file.endsWith('.tree.json') ? `${renderTree(parseTree(read(file)))}\n` : read(file)

const unindented = (code) => `\n${code.trim().replace(/^ +/gm, '')}\n`

describe.each(['README.md', ...PAGES])('%s', (page) => {
  // `npm run generate` rewrites the pages.
  test('shows whole files as they are', async () => {
    const fresh = read(page).replace(BLOCK, (block, from, file, language) =>
      file && !from ? `<!-- ${file} -->\n\n\`\`\`${language}\n${shown(file, language)}\`\`\`` : block,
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
    expect(brokenLinksOf(ROOT + page)).toEqual([])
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
