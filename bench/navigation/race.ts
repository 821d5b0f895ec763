import { fork } from 'node:child_process'
import type { SYSTEMS } from '../../src/game/game.ts'
import { ask } from '../processes.ts'
import { mean, median, percentile } from '../statistics.ts'
import type { SceneName } from './layouts.ts'
import type { MoverName } from './movers.ts'

/** A mover alone, or the whole game. A referee pushes a mover's arrays out of the cache, so a race for time alone has none. */
export type Runner =
  | { mover: MoverName; scene: SceneName; agents: number; seed?: number; mostSeconds?: number; isUnjudged?: boolean }
  | { enemies: number; tiers?: boolean; threads?: number }

export interface GameVerdict {
  /** Milliseconds for each frame. `parallel` is the part of navigation that threads can share. */
  parts: Record<(typeof SYSTEMS)[number] | 'parallel', number>[]
  hash: number
}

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

/** The first half is left out: while V8 is still compiling, a small scene would look dearer than it is. */
export const later = <Item>(frames: Item[]): Item[] => frames.slice(frames.length >> 1)
