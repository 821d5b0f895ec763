import { describeRange, type NumberRange } from '../base/value-types.ts'
import { AXES } from '../base/vectors.ts'
import type { Reporter } from './reporter.ts'
import { isRecord } from '../base/json.ts'
import { listOf, quote } from '../base/wording.ts'

// Each reader takes a value as a person wrote it and gives the clean value, or reports why not and gives undefined.

/** How many numbers a literal of each type may have. */
export const AXIS_COUNTS = { vec2: [2], vec3: [3], point: [2, 3] } as const

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** `spelt` also says how a file writes it. That helps with a wrong value, but a missing one may be an editor's empty field. */
export function refuse(raw: unknown, expected: string, report: Reporter, spelt = expected): undefined {
  return report.error(
    raw === undefined
      ? `${quote(report.name)} is missing. It must be ${expected}.`
      : `${quote(report.name)} must be ${spelt}, not ${quote(raw)}.`,
  )
}

export function readNumber(
  raw: unknown,
  range: NumberRange,
  report: Reporter,
  expected = describeRange(range),
): number | undefined {
  const value = typeof raw === 'string' && DECIMAL.test(raw.trim()) ? Number(raw) : raw
  const fits =
    typeof value === 'number' &&
    (range.whole ? Number.isInteger(value) : Number.isFinite(value)) &&
    value >= (range.min ?? -Infinity) &&
    value <= (range.max ?? Infinity)
  return fits ? value : refuse(raw, expected, report)
}

export function readBoolean(raw: unknown, report: Reporter): boolean | undefined {
  const word = typeof raw === 'string' ? findWord(raw, ['true', 'false']) : undefined
  if (word !== undefined) return word === 'true'
  return typeof raw === 'boolean' ? raw : refuse(raw, 'true or false', report)
}

export function readText(raw: unknown, report: Reporter): string | undefined {
  return typeof raw === 'string' ? raw : refuse(raw, 'text', report, 'text in quotes')
}

/** People number their nodes and leave the quotes off. */
export const readId = (raw: unknown, report: Reporter): string | undefined =>
  Number.isSafeInteger(raw) ? String(raw) : readText(raw, report)

/** The word that was meant: the exact one, or the only one that differs just in letter case. */
export function findWord<Word extends string>(raw: unknown, words: readonly Word[]): Word | undefined {
  if (typeof raw !== 'string') return undefined
  if (words.includes(raw as Word)) return raw as Word
  const folded = raw.trim().toLowerCase()
  const alike = words.filter((word) => word.toLowerCase() === folded)
  return alike.length === 1 ? alike[0] : undefined
}

export function readWord<Word extends string>(
  raw: unknown,
  words: readonly Word[],
  report: Reporter,
): Word | undefined {
  return findWord(raw, words) ?? refuse(raw, listOf(words.map(quote)), report)
}

/** Takes `[1, 2]` or `{ "x": 1, "y": 2 }`, and gives the numbers in the order of `AXES`. */
export function readVector(raw: unknown, sizes: readonly (2 | 3)[], report: Reporter): number[] | undefined {
  const names = Array.isArray(raw) ? [0, 1, 2] : AXES
  const size = sizes.find((each) => (Array.isArray(raw) || isRecord(raw)) && Object.keys(raw).length === each)
  if (raw === undefined) return refuse(raw, `${sizes.join(' or ')} numbers`, report)
  if (!size) {
    const shape = `{ ${AXES.slice(0, sizes[0])
      .map((axis) => `"${axis}": 0`)
      .join(', ')} }`
    return report.error(`${quote(report.name)} must be ${sizes.join(' or ')} numbers, as a list or as ${shape}.`)
  }
  const parts = names.slice(0, size).map((name) => readNumber(Reflect.get(raw as object, name), {}, report.at(name)))
  return parts.includes(undefined) ? undefined : (parts as number[])
}
