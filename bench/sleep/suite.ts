import { hashState } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { rounded } from '../format.ts'
import { mean } from '../statistics.ts'
import type { Report, Suite } from '../suite.ts'
import { idlers, patrols, type Scene } from './scenes.ts'

const SCENES = [
  { name: 'idlers', make: idlers, agents: 200_000, atLeast: 30 },
  { name: 'patrols', make: patrols, agents: 50_000, atLeast: 6 },
]

function timeFrame({ think, rest }: Scene): number {
  const began = performance.now()
  think()
  const ms = performance.now() - began
  rest()
  return ms
}

/** A world that sleeps and one that does not take turns, frame by frame. The first half of the frames is left out. */
export const sleep: Suite = ({ smoke }) => {
  const report: Report = { table: {}, targets: [] }
  const frames = smoke ? 20 : 600
  for (const { name, make, agents: all, atLeast } of SCENES) {
    const agents = smoke ? 100 : all
    const twins = [make(agents, true), make(agents, false)]
    const times = Array.from({ length: frames }, () => twins.map(timeFrame)).slice(frames / 2)
    if (hashState(twins[0].world) !== hashState(twins[1].world)) throw new Error(`Sleep has changed what ${name} do.`)
    const [asleep, awake] = [0, 1].map((twin) => mean(times.map((each) => each[twin])))
    report.table[`${rounded(agents)} ${name}`] = {
      'ms a tick': asleep,
      'Without sleep': awake,
      Awake: attachDebugger(twins[0].world).crowd().trees[0].awake,
    }
    report.targets.push({ name: `Sleep against none, ${name}`, figure: awake / asleep, unit: '×', atLeast })
  }
  return report
}
