import { closestMatch } from 'leven'

const LONGEST_QUOTE = 80

/** A value as it should appear inside a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value)
  }
  if (Array.isArray(value)) return 'a list'
  if (value instanceof Promise) return 'a promise'
  if (typeof value === 'function') return 'a function'
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

/** The game's code may throw anything. */
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : typeof error === 'string' ? error : quote(error)

export function listOf(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`
}

export const countOf = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`

export function nearestName(wrong: string, names: readonly string[]): string | undefined {
  if (wrong.length > LONGEST_QUOTE) return undefined
  const folded = wrong.toLowerCase()
  const maxDistance = Math.ceil(wrong.length / 3)
  return names.find((name) => name.toLowerCase() === folded) ?? closestMatch(wrong, names, { maxDistance })
}

/** The sentence that follows a misspelt name, with its leading space: the nearest name, or a short list of them all. */
export function suggestion(wrong: string, names: Iterable<string>): string {
  const all = [...names]
  const nearest = nearestName(wrong, all)
  if (nearest !== undefined) return ` Did you mean ${quote(nearest)}?`
  return all.length > 0 && all.length <= 8 ? ` Use ${listOf(all.map(quote))}.` : ''
}
