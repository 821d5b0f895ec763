import type { Source } from '../engine/format/index.ts'

/** For a tree that its file gives no name. */
export const nameFromFile = ({ fileName = '' }: Source): string =>
  fileName.replace(/^.*[/\\]/s, '').replace(/\..*$/s, '') || 'main'

/** Adds a number if the name is taken, and takes the result. */
export function takeName(wanted: string, taken: Set<string>, joint = '-'): string {
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted}${joint}${number}`
  taken.add(name)
  return name
}

/** Likewise for a file, whose path is made with or without a suffix. `taken` is in lower case, as some file systems ignore case. */
export function takePath(pathWith: (suffix: string) => string, taken: Set<string>): string {
  let path = pathWith('')
  for (let number = 2; taken.has(path.toLowerCase()); number++) path = pathWith(`-${number}`)
  taken.add(path.toLowerCase())
  return path
}
