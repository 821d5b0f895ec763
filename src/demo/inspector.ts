import { hasComponent, query } from 'bitecs'
import { getActivePath, readBlackboard, type NodeInfo, type Vec3 } from 'hordetree'
import type { Game } from '../game/game.ts'
import { ACTIVITIES, KINDS } from '../game/world.ts'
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
  private selected: { eid: number; life: number } | undefined

  constructor(private readonly game: Game) {
    byId('deselect').addEventListener('click', () => this.select(undefined))
  }

  /** The selected enemy, while it lives. So one that has died is selected again when the game goes back. */
  get eid(): number | undefined {
    if (!this.selected) return undefined
    const { world, horde } = this.game
    const { eid, life } = this.selected
    return horde.lives[eid] === life && hasComponent(world, eid, world.Enemy) ? eid : undefined
  }

  /** Selects the nearest enemy within reach, and says whether there was one. */
  pick({ x, z }: Vec3, reach: number): boolean {
    const { Position, Enemy } = this.game.world
    const distance = (eid: number): number => Math.hypot(Position.x[eid] - x, Position.z[eid] - z)
    const near = Array.from(query(this.game.world, [Enemy])).filter((eid) => distance(eid) <= reach)
    if (near.length > 0) this.select(near.reduce((a, b) => (distance(a) <= distance(b) ? a : b)))
    return near.length > 0
  }

  select(eid: number | undefined): void {
    this.selected = eid === undefined ? undefined : { eid, life: this.game.horde.lives[eid] }
    this.update()
  }

  update(): void {
    const { eid } = this
    const { world } = this.game
    byId('inspector').hidden = eid === undefined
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
