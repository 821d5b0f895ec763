import { quote } from './wording.ts'

/** A misspelt option would otherwise be left out in silence. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  if (typeof options !== 'object' || options === null)
    throw new TypeError(`${caller} takes its options as an object, with ${known.join(', ')}, not ${quote(options)}.`)
  for (const name in options) {
    if (!known.includes(name))
      throw new TypeError(`${caller} has no option ${quote(name)}. It has ${known.join(', ')}.`)
  }
}
