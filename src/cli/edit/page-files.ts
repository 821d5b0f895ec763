import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, extname, join } from 'node:path'
import { Refusal } from './refusal.ts'

const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.md', 'text/plain'],
])

const PAGE_FILE = /^(assets\/)?\w[\w.-]*$/

export interface Answer {
  type: string
  body: string | Buffer
}

/** Found through the package's name, since this file runs both as source and from `dist`. */
export const editorPageFolder = (): string =>
  join(dirname(createRequire(import.meta.url).resolve('hordetree/package.json')), 'dist/editor')

/** A file of the prebuilt page. */
export function pageFile(route: string): Answer {
  const name = route || 'index.html'
  const type = TYPES.get(extname(name))
  const file = join(editorPageFolder(), name)
  if (type && PAGE_FILE.test(name) && existsSync(file)) return { type, body: readFileSync(file) }
  throw new Refusal(404, route ? 'There is no such page.' : 'The editor is not built. Run "npm run build:editor".')
}
