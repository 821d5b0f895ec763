import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT } from './commands.ts'

export const read = (path) => readFileSync(ROOT + path, 'utf8')

export const PAGES = readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))

/** A fenced block, after `<!-- FILE -->` if it shows a whole file, or `<!-- from FILE -->` if it shows a part. */
export const BLOCK = /^(?:<!-- (?<from>from )?(?<file>\S+) -->\n+)? *```(?<language>\w*)\n(?<code>[^]*?)^ *```$/gm

export const blocksOf = (page) => Array.from(read(page).matchAll(BLOCK), ({ groups }) => groups)

/** What a page says that programs print. */
export const outputsIn = (page) => blocksOf(page).flatMap(({ language, code }) => (language === 'text' ? [code] : []))

const proseOf = (file) => readFileSync(file, 'utf8').replace(BLOCK, '')

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

/** The links to files or headings that do not exist, in the page at this absolute path. */
export function brokenLinksOf(file) {
  const links = Array.from(proseOf(file).matchAll(/\]\(([^):]+)\)/g), ([, link]) => link)
  return links.filter((link) => {
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(file), path) : file
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor))
  })
}
