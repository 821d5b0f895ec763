import { observe, onRemove, query } from 'bitecs'
import { getActivePath, readBlackboard, type NodeInfo, type Vec3 } from 'hordetree'
import { ACTIVITIES, KINDS, type GameWorld } from '../game/world.ts'
import { byId, element } from './dom.ts'
import { ACTIVITY_COLOURS, cssColour } from './palette.ts'

function show(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toFixed(1)))
  if (typeof value === 'object' && value !== null) return Object.values(value).map(show).join(', ')
  return value === undefined ? 'empty' : JSON.stringify(value)
}

function branchRow({ id, type, label, depth }: NodeInfo): HTMLElement {
  const row = element('li', label ?? id, { depth })
  row.append(element('small', type))
  return row
}

/** The card that shows one enemy's active branch and blackboard. */
export class Inspector {
  eid: number | undefined

  constructor(private readonly world: GameWorld) {
    byId('deselect').addEventListener('click', () => this.select(undefined))
    observe(world, onRemove(world.Enemy), (eid: number) => {
      if (eid === this.eid) this.select(undefined)
    })
  }

  /** Selects the nearest enemy within reach, and says whether there was one. */
  pick({ x, z }: Vec3, reach: number): boolean {
    const { Position, Enemy } = this.world
    const distance = (eid: number): number => Math.hypot(Position.x[eid] - x, Position.z[eid] - z)
    const near = Array.from(query(this.world, [Enemy])).filter((eid) => distance(eid) <= reach)
    if (near.length > 0) this.select(near.reduce((a, b) => (distance(a) <= distance(b) ? a : b)))
    return near.length > 0
  }

  select(eid: number | undefined): void {
    this.eid = eid
    byId('inspector').hidden = eid === undefined
    this.update()
  }

  update(): void {
    const { world, eid } = this
    if (eid === undefined) return
    const activity = ACTIVITIES[world.Enemy.activity[eid]]
    byId('inspector').style.setProperty('--colour', cssColour(ACTIVITY_COLOURS[activity]))
    byId('inspected').textContent = `Enemy ${eid} · ${KINDS[world.Enemy.kind[eid]]} · ${activity}`
    byId('branch').replaceChildren(...getActivePath(world, eid).map(branchRow))
    const keys = Object.entries(readBlackboard(world, eid))
    byId('blackboard').replaceChildren(
      ...keys.flatMap(([name, value]) => [element('dt', name), element('dd', show(value))]),
    )
  }
}
