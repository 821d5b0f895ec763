import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import { parse } from 'jsonc-parser'

interface Tsconfig {
  files?: string[]
  include?: string[]
  references?: { path: string }[]
}

const read = (path: string): Tsconfig => (parse(readFileSync(path, 'utf8')) as Tsconfig | undefined) ?? {}

function nearestFrom(folder: string): string | undefined {
  const path = join(folder, 'tsconfig.json')
  if (existsSync(path)) return path
  return dirname(folder) === folder ? undefined : nearestFrom(dirname(folder))
}

/** The length of the longest path around the file that a project lists, or 0. A pattern counts up to its first wildcard. */
function claimOn(file: string, project: string): number {
  const { files, include = files ? [] : ['.'] } = read(project)
  const paths = [...(files ?? []), ...include].map((each) => resolve(dirname(project), each.replace(/[^/]*[*?].*/, '')))
  return Math.max(0, ...paths.filter((path) => (file + sep).startsWith(path + sep)).map(({ length }) => length))
}

/** The nearest `tsconfig.json`, or the project among its references that the file belongs to. */
export function tsconfigOf(file: string): string | undefined {
  const nearest = nearestFrom(dirname(file))
  if (nearest === undefined) return undefined
  const referenced = (read(nearest).references ?? [])
    .map(({ path }) => resolve(dirname(nearest), path, path.endsWith('.json') ? '' : 'tsconfig.json'))
    .filter((path) => existsSync(path))
  return [nearest, ...referenced].sort((a, b) => claimOn(file, b) - claimOn(file, a))[0]
}
