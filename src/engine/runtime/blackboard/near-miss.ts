const SHORTEST = 4

const folded = (name: string): string => name.toLowerCase().replaceAll('_', '')

/** What is left of each once the beginning and the end that they share are taken off, and where that begins. */
function differenceOf(a: string, b: string): [left: string, right: string, at: number] {
  const shorter = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < shorter && a[head] === b[head]) head++
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail), head]
}

/**
 * Whether one name looks like a typo for the other. Stricter than a suggestion, since this makes an error: `post1` and
 * `post2`, `homeX` and `homeY`, `health` and `wealth`, `minSpeed` and `maxSpeed` all count as different names.
 */
export function isNearMiss(one: string, other: string): boolean {
  const [left, right, at] = differenceOf(folded(one), folded(other))
  const changed = left + right
  if (changed === '') return true
  if (Math.max(one.length, other.length) < SHORTEST || /^(\d+|[xyz]{2})$/.test(changed)) return false
  const isSwap = left.length === 2 && right === left[1] + left[0]
  const isReplacement = left.length === 1 && right.length === 1 && at > 0
  return changed.length === 1 || isSwap || isReplacement
}
