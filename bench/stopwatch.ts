import { median } from './statistics.ts'

export function millisecondsOf(work: () => unknown): number {
  const began = performance.now()
  work()
  return performance.now() - began
}

/** The processor time of all the process's threads. For works so long that a busy machine would always interrupt them. */
export function cpuMillisecondsOf(work: () => unknown): number {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** The median milliseconds of each, taken in turn so that a busy spell falls on all alike. */
export function timeInTurn<Name extends string>(
  works: Record<Name, () => unknown>,
  rounds: number,
  clock = millisecondsOf,
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(works).map(([name, work]) => ({ name, work, times: [] as number[] }))
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(clock(work))
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}
