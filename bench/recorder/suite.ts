import { KEYFRAME_INTERVAL } from '../../src/debug/record/keyframes.ts'
import { runWithGc } from '../processes.ts'
import { mean, median, percentile } from '../statistics.ts'
import type { Suite } from '../suite.ts'
import type { Costs } from './process.ts'

const PROCESS = new URL('process.js', import.meta.url)

/** The recorder's work repeats with each keyframe. This is its worst place in that round, without the machine's stalls. */
function spikeOf({ plain, recorded }: Costs): number {
  const ratios = recorded.map((time, frame) => time / plain[frame])
  const places = Array.from({ length: KEYFRAME_INTERVAL }, (_, place) => place)
  return Math.max(...places.map((place) => median(ratios.filter((_, frame) => frame % KEYFRAME_INTERVAL === place))))
}

export const recorder: Suite = ({ smoke }) => {
  const costs = runWithGc<Costs>(PROCESS, ...(smoke ? [100, 1, 2] : [10_000, 60, 40]))
  const { plain, recorded, seeks, compare, bytes, fileBytes } = costs
  const frame = mean(plain)
  const inFrames = seeks.map((seek) => seek.ms / seek.frame)
  const rowOf = (times: number[]): Record<string, number> => ({
    'mean ms': mean(times),
    p99: percentile(times, 0.99),
    'in frames': mean(times) / frame,
  })
  return {
    table: {
      'A frame': rowOf(plain),
      'A recorded frame': rowOf(recorded),
      'A seek': { ...rowOf(seeks.map(({ ms }) => ms)), 'in frames': mean(inFrames) },
      'A comparison of all 60 s': { 'mean ms': compare, 'in frames': compare / frame },
      'The recording in memory': { MB: bytes / 1e6 },
      'Its file': { MB: fileBytes / 1e6 },
    },
    targets: [
      { name: 'A recorded frame against a plain one', figure: mean(recorded) / frame, unit: '×', atMost: 1.1 },
      { name: 'The same for a frame that takes a keyframe', figure: spikeOf(costs), unit: '×', atMost: 2 },
      { name: 'Memory for 60 s', figure: bytes / 1e6, unit: ' MB', atMost: 100 },
      { name: 'The slowest seek, in frames', figure: Math.max(...inFrames), unit: '', atMost: 60 },
    ],
  }
}
