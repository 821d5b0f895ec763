import { mean, median, middleMean, percentile } from '../statistics.ts'
import type { Entry } from './entries.ts'

/** Sets an entry up somewhere, warm and ready to be timed. */
export type Venue = (entry: Entry) => Promise<{
  checksum: number
  spawnMs: number
  sample(): Promise<number[][]>
  garbage?(): Promise<number>
  close(): unknown
}>

export interface Result {
  /** Nanoseconds for each agent in a typical tick: the median of the rounds. */
  typical: number
  /** The same for each round. */
  rounds: number[]
  p99: number
  spawnMicroseconds: number
  garbagePerTick: number | undefined
  checksum: number
}

async function runRound(entries: Entry[], venue: Venue, sliceCount: number): Promise<Omit<Result, 'rounds'>[]> {
  const trials = []
  try {
    for (const entry of entries) trials.push(await venue(entry))
    // Short slices in turn, so that a busy spell on the machine falls on all entries alike.
    const slices = entries.map((): number[][][] => [])
    for (let slice = 0; slice < sliceCount; slice++) {
      for (const [index, trial] of trials.entries()) slices[index].push(await trial.sample())
    }
    const results = []
    for (const [index, trial] of trials.entries()) {
      const { agents } = entries[index]
      const parts = slices[index][0].map((_, part) => slices[index].flatMap((slice) => slice[part]))
      const perAgent = (summary: (times: number[]) => number): number => (mean(parts.map(summary)) * 1e6) / agents
      results.push({
        typical: perAgent(middleMean),
        p99: perAgent((times) => percentile(times, 0.99)),
        spawnMicroseconds: (trial.spawnMs * 1e3) / agents / parts.length,
        garbagePerTick: await trial.garbage?.(),
        checksum: trial.checksum,
      })
    }
    return results
  } finally {
    for (const trial of trials) await trial.close()
  }
}

/** Times entries side by side. Each round starts them afresh, since V8 does not make the same code every time. */
export async function compete<Name extends string>(
  entries: Record<Name, Entry>,
  rounds: number,
  venue: Venue,
  slices = 12,
): Promise<Record<Name, Result>> {
  const all: Omit<Result, 'rounds'>[][] = []
  while (all.length < rounds) all.push(await runRound(Object.values(entries), venue, slices))
  const results = Object.keys(entries).map((name, index): [string, Result] => {
    const own = all.map((round) => round[index])
    const medianOf = (field: keyof (typeof own)[0]): number => median(own.map((result) => result[field]!))
    if (own.some(({ checksum }) => checksum !== own[0].checksum)) throw new Error(`The checksum of ${name} varies.`)
    return [
      name,
      {
        typical: medianOf('typical'),
        rounds: own.map(({ typical }) => typical),
        p99: medianOf('p99'),
        spawnMicroseconds: medianOf('spawnMicroseconds'),
        garbagePerTick: medianOf('garbagePerTick'),
        checksum: own[0].checksum,
      },
    ]
  })
  return Object.fromEntries(results) as Record<Name, Result>
}

/** How many times as much the first costs as the second: the median of the ratios within each round. */
export const costRatio = (result: Result, baseline: Result): number =>
  median(result.rounds.map((time, round) => time / baseline.rounds[round]))

export function checkSameWork(results: Record<string, Result>): void {
  const checksums = Object.entries(results).map(([name, { checksum }]) => [name, checksum] as const)
  if (new Set(checksums.map(([, checksum]) => checksum)).size === 1) return
  throw new Error(`The checksums differ, so the entries did not do the same work: ${checksums.join('; ')}`)
}
