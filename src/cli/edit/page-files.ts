import { existsSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { packageFile } from '../package-file.ts'
import { Refusal } from './refusal.ts'
import type { Answer } from './respond.ts'

const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.md', 'text/plain'],
])

const PAGE_FILE = /^(assets\/)?\w[\w.-]*$/

export const EDITOR_PAGE = 'dist/editor'

/** A file of the page that is prebuilt in this folder of the package. */
export function pageFile(folder: string, route: string): Answer {
  const name = route || 'index.html'
  const type = TYPES.get(extname(name))
  const file = join(packageFile(folder), name)
  if (type && PAGE_FILE.test(name) && existsSync(file)) return { type, body: readFileSync(file) }
  throw new Refusal(404, route ? 'There is no such page.' : 'The page is not built. Run "npm run build".')
}
