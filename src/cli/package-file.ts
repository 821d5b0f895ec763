import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** Found through the package's name, since this file runs both as source and from `dist`. */
export const packageFile = (path: string): string =>
  join(dirname(createRequire(import.meta.url).resolve('hordetree/package.json')), path)
