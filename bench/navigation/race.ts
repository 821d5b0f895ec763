import { fork } from 'node:child_process'
import { ask } from '../processes.ts'
import { mean, median, percentile } from '../statistics.ts'
import type { SceneName } from './layouts.ts'
import type { MoverName } from './movers.ts'

/** A mover alone, or the whole game. */
export type Runner =
  | { mover: MoverName; scene: SceneName; agents: number; seed?: number; mostSeconds?: number }
  | { enemies: number; tiers?: boolean }

export type Request = { frames: number } | { mostSeconds: number }

interface Finish<Verdict> {
  /** Each frame's milliseconds. */
  times: number[]
  verdict: Verdict
}

const FRAMES_IN_TURN = 20

/** Each gets a process. They take short turns, so that a busy spell on the machine falls on all alike. */
export async function race<Verdict>(runners: readonly Runner[], seconds: number): Promise<Finish<Verdict>[]> {
  const children = runners.map((runner) =>
    fork(new URL('runner-process.js', import.meta.url), [JSON.stringify(runner)]),
  )
  const askRunner = <Answer>(index: number, request: Request): Promise<Answer> =>
    ask(children[index], request, runners[index])
  try {
    // Nobody is timed until all have built their scenes.
    await Promise.all(runners.map((_, index) => askRunner(index, { frames: 0 })))
    const times = children.map((): number[] => [])
    while (times[0].length < seconds * 60) {
      for (const index of runners.keys())
        times[index].push(...(await askRunner<number[]>(index, { frames: FRAMES_IN_TURN })))
    }
    return await Promise.all(
      runners.map(async (runner, index) => ({
        times: times[index],
        verdict: await askRunner<Verdict>(index, { mostSeconds: ('mover' in runner && runner.mostSeconds) || 0 }),
      })),
    )
  } finally {
    for (const child of children) child.kill()
  }
}

export const timeColumns = (times: number[]): Record<string, number> => ({
  'mean ms': mean(times),
  median: median(times),
  p99: percentile(times, 0.99),
})
