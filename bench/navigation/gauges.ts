// The ratios of the suites `kernel` and `game`, in smaller scenes.
import { availableParallelism } from 'node:os'
import type { Gauge } from '../gauge.ts'
import { mean, median, percentile } from '../statistics.ts'
import { later, race, type GameVerdict } from './race.ts'
import { crowdAlone, meanOf } from './suites/game.ts'
import { streamsOf } from './suites/kernel.ts'

export const crowdRatios: Gauge = async (_, smoke) => {
  const finishes = await race(streamsOf(smoke ? 50 : 4000), smoke ? 0.1 : 6)
  const [wasm, reference, crowd] = finishes.map(({ times }) => median(later(times)))
  return [
    { name: 'WebAssembly against the reference', ratio: wasm / reference, usual: 0.22 },
    { name: "Streams against Detour's Crowd", ratio: wasm / crowd, usual: 0.022 },
  ]
}

export const gameRatios: Gauge = async (_, smoke) => {
  const enemies = smoke ? 100 : 50_000
  const runners = [{ enemies: enemies / 10 }, { enemies }, { enemies, threads: 2 }, crowdAlone(enemies * 0.03)]
  const [tenth, whole, shared, crowd] = await race<GameVerdict>(runners, smoke ? 0.1 : 8)
  const frame = mean(later(whole.times))
  const threads = {
    name: 'Parallel stages on two threads against one',
    ratio: meanOf(shared.verdict, 'parallel') / meanOf(whole.verdict, 'parallel'),
    usual: 0.6,
  }
  return [
    { name: "Game of 50,000 against Crowd's 1,500", ratio: frame / mean(later(crowd.times)), usual: 2 },
    { name: 'Game of 50,000 against 5,000', ratio: frame / mean(later(tenth.times)), usual: 11 },
    {
      name: 'p99 against the median',
      ratio: percentile(later(whole.times), 0.99) / median(later(whole.times)),
      usual: 1.7,
    },
    ...(availableParallelism() > 1 ? [threads] : []),
  ]
}
