import { fork } from 'node:child_process'
import { ask } from '../../processes.ts'
import { median, percentile } from '../../statistics.ts'
import type { Report, Suite, Target } from '../../suite.ts'
import { AGENTS } from '../contest.ts'
import type { Play } from '../warmup-process.ts'

const SCENES = { large: '120 nodes', huge: '2,000 nodes', game: "The demo's whole frame" } as const

/** In frames. */
const SECOND = 60
const SURPRISE_AT = 5 * SECOND
const STRETCH = 15
/** A frame that takes no more than so many times the warm median is no spike. */
const MOST_FOR_WARM = 2

async function timeFrames(play: Play): Promise<number[]> {
  const child = fork(new URL('../warmup-process.js', import.meta.url))
  const times = await ask<number[]>(child, play, play.scene)
  child.disconnect()
  return times
}

/** The warm median is that of the last second before the surprise. */
function figuresOf(times: number[]) {
  const warm = median(times.slice(SURPRISE_AT - SECOND, SURPRISE_AT))
  const [before, after] = [times.slice(0, SURPRISE_AT), times.slice(SURPRISE_AT)]
  const excessOf = (frames: number[]): number => frames.reduce((sum, time) => sum + time / warm - 1, 0)
  const firstWarm = before.findIndex((_, at) => median(before.slice(at, at + STRETCH)) <= MOST_FOR_WARM * warm)
  return {
    'Warm median, ms': warm,
    'Warm after, s': firstWarm / SECOND,
    'Excess, in warm frames': excessOf(before),
    'First use: worst frame, ×': Math.max(...after) / warm,
    'First use: excess, in warm frames': excessOf(after),
    'p99 after the first second, ×': percentile(times.slice(SECOND), 0.99) / median(times.slice(SECOND)),
  }
}

/** Each play has a fresh process: five seconds, and then two in which some agents take a new branch. */
export const warmup: Suite = async ({ rounds, smoke }) => {
  const [agents, frameMs] = smoke ? [200, 0] : [AGENTS, 1000 / SECOND]
  const table: Report['table'] = {}
  const targets: Target[] = []
  for (const [scene, name] of Object.entries(SCENES) as [Play['scene'], string][]) {
    const all: Record<string, number>[] = []
    while (all.length < rounds)
      all.push(figuresOf(await timeFrames({ scene, agents, frameMs, frames: 7 * SECOND, surpriseAt: SURPRISE_AT })))
    const row = Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((figures) => figures[key]))]))
    table[name] = row
    targets.push({
      name: `${name}: p99 frame after the first second against the median`,
      figure: row['p99 after the first second, ×'],
      unit: '×',
      atMost: MOST_FOR_WARM,
    })
  }
  return { table, targets }
}
