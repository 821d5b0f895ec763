import { mean } from '../../statistics.ts'
import type { Suite } from '../../suite.ts'
import type { MoverName } from '../movers.ts'
import { later, race, timeColumns, type Runner } from '../race.ts'

const MOVERS: MoverName[] = ['hordetree', 'hordetree, reference', 'Crowd, avoidance on']

export const streamsOf = (agents: number): Runner[] =>
  MOVERS.map((mover) => ({ mover, scene: 'streams', agents, isUnjudged: true }))

export const kernel: Suite = async ({ smoke }) => {
  const finishes = await race(streamsOf(smoke ? 100 : 20_000), smoke ? 1 : 8)
  const [wasm, , crowd] = finishes.map(({ times }) => mean(later(times)))
  return {
    table: Object.fromEntries(finishes.map(({ times }, index) => [MOVERS[index], timeColumns(later(times))])),
    targets: [{ name: 'Streams: speed against Crowd', figure: crowd / wasm, unit: '×', atLeast: 50 }],
  }
}
