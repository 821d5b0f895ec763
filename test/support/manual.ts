import { readdirSync, readFileSync } from 'node:fs'
import { ROOT } from './commands.ts'

export const read = (path) => readFileSync(ROOT + path, 'utf8')

export const PAGES = readdirSync(`${ROOT}docs`).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))

/** A fenced block, after `<!-- FILE -->` if it shows a whole file, or `<!-- from FILE -->` if it shows a part. */
export const BLOCK = /^(?:<!-- (?<from>from )?(?<file>\S+) -->\n+)? *```(?<language>\w*)\n(?<code>[^]*?)^ *```$/gm

export const blocksOf = (page) => Array.from(read(page).matchAll(BLOCK), ({ groups }) => groups)

/** What a page says that programs print. */
export const outputsIn = (page) => blocksOf(page).flatMap(({ language, code }) => (language === 'text' ? [code] : []))
