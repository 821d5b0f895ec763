import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

const read = (path) => readFileSync(ROOT + path, 'utf8')
const pages = [
  'README.md',
  ...readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
]

// `npm run generate` rewrites the pages.
test.each(pages)('the code in %s is that of the files that it names', async (page) => {
  const fresh = read(page).replace(
    /(<!-- (examples\/\S+) -->\s+```\w+\n)[^]*?(?=^```)/gm,
    (_, opening, file) => opening + read(file),
  )
  await expect(fresh).toMatchFileSnapshot(ROOT + page)
})

test.each(pages)('the links in %s lead somewhere', (page) => {
  const targets = Array.from(read(page).matchAll(/\]\(([^)#:]+)[)#]/g), ([, target]) => join(dirname(page), target))
  expect(targets.filter((target) => !existsSync(ROOT + target))).toEqual([])
})
