import { fork, type ChildProcess } from 'node:child_process'
import { mean, percentile } from '../statistics.ts'
import type { MoverName } from './movers.ts'
import type { SceneName } from './scenes.ts'

/** A mover alone, or the whole game. */
export type Runner =
  { mover: MoverName; scene: SceneName; agents: number; mostSeconds?: number } | { enemies: number; tiers?: boolean }

export type Request = { frames: number } | { mostSeconds: number }

export interface Finish<Verdict> {
  /** Each frame's milliseconds. */
  times: number[]
  verdict: Verdict
}

const FRAMES_IN_TURN = 20

const ask = <Answer>(child: ChildProcess, request: Request): Promise<Answer> =>
  new Promise((resolve, reject) => {
    child.removeAllListeners('exit').once('exit', () => reject(new Error(`${child.spawnargs.at(-1)} has crashed.`)))
    child.once('message', (answer) => resolve(answer as Answer)).send(request)
  })

/** Each gets a process. They take short turns, so that a busy spell on the machine falls on all alike. */
export async function race<Verdict>(runners: readonly Runner[], seconds: number): Promise<Finish<Verdict>[]> {
  const children = runners.map((runner) =>
    fork(new URL('runner-process.js', import.meta.url), [JSON.stringify(runner)]),
  )
  try {
    await Promise.all(children.map((child) => ask(child, { frames: 0 })))
    const times = children.map((): number[] => [])
    while (times[0].length < seconds * 60) {
      for (const [index, child] of children.entries())
        times[index].push(...(await ask<number[]>(child, { frames: FRAMES_IN_TURN })))
    }
    return await Promise.all(
      runners.map(async (runner, index) => ({
        times: times[index],
        verdict: await ask<Verdict>(children[index], { mostSeconds: ('mover' in runner && runner.mostSeconds) || 0 }),
      })),
    )
  } finally {
    for (const child of children) child.kill()
  }
}

export const timeColumns = (times: number[]): Record<string, number> => ({
  'mean ms': mean(times),
  median: percentile(times, 0.5),
  p99: percentile(times, 0.99),
})
