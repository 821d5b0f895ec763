import { getTarget } from 'hordetree/navigation'
import { rounded } from '../format.ts'
import { mean } from '../statistics.ts'
import type { Report, Suite } from '../suite.ts'
import { battle, type Scene } from './scenes.ts'

const SCENES = [
  { kind: 'armies', soldiers: 3000, name: 'in two armies' },
  { kind: 'armies', soldiers: 30_000, name: 'in two armies' },
  { kind: 'player', soldiers: 50_000, name: 'and one player' },
] as const

function time(run: () => void): number {
  const began = performance.now()
  run()
  return performance.now() - began
}

function timeFrame({ command, perceive, navigate }: Scene): number[] {
  command()
  return [time(perceive), time(navigate)]
}

/** The worlds take turns, a few frames each. The first half of the turns is left out. */
export const senses: Suite = ({ smoke }) => {
  const scenes = SCENES.map(({ kind, soldiers }) => battle(smoke ? soldiers / 100 : soldiers, kind))
  const turns = smoke ? 4 : 40
  const all = Array.from({ length: turns }, () =>
    scenes.map((scene) => Array.from({ length: 12 }, () => timeFrame(scene))),
  ).slice(turns / 2)
  const table: Report['table'] = {}
  const [few, many] = scenes.map(({ world, soldiers }, at) => {
    const [seeing, walking] = [0, 1].map((part) => mean(all.flatMap((turn) => turn[at].map((frame) => frame[part]))))
    const withTarget = soldiers.filter((eid) => getTarget(world, eid) !== undefined).length
    if (SCENES[at].kind === 'armies' && withTarget < soldiers.length / 2) throw new Error('Most soldiers see no foe.')
    table[`${rounded(soldiers.length)} ${SCENES[at].name}`] = {
      'Senses, ms a frame': seeing,
      Navigation: walking,
      'With a target': withTarget,
    }
    return { seeing, walking }
  })
  const targets = [
    { name: 'Senses of ten times the soldiers', figure: many.seeing / few.seeing, unit: '×', atMost: 12 },
    { name: 'Senses against navigation', figure: many.seeing / many.walking, unit: '×', atMost: 1 },
  ]
  return { table, targets }
}
