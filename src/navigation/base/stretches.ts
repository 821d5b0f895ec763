const STRETCH = 128

/**
 * Calls `work` for each short range of the numbers up to `count`. V8 compiles a long loop by on-stack replacement,
 * which cannot treat a closure's arrays as constants, and optimises the whole function only after thousands of calls.
 */
export function inStretches(count: number, work: (first: number, end: number) => void): void {
  for (let first = 0; first < count; first += STRETCH) work(first, first + STRETCH < count ? first + STRETCH : count)
}
