import { isRecord } from './json.ts'
import { quote } from './wording.ts'

/** Throws for an unknown option, which would otherwise be silently ignored. */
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

/** The same for a record that is not a function's options. `what` begins a sentence, as in 'A budget'. */
export function checkFields(what: string, record: unknown, known: readonly string[]): void {
  if (!isRecord(record))
    throw new TypeError(`${what} must be an object, with ${known.join(', ')}, not ${quote(record)}.`)
  const stray = Object.keys(record).find((name) => record[name] !== undefined && !known.includes(name))
  if (stray !== undefined) throw new TypeError(`${what} has no field ${quote(stray)}. It has ${known.join(', ')}.`)
}
