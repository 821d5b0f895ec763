import type { Vec3 } from '../../src/engine/index.ts'
import { Spot } from '../../src/navigation/base/spot.ts'
import { Lead, MEMORIES, NOBODY, type PerceptionStore } from '../../src/navigation/senses/store.ts'
import { idAt } from '../bitecs/adapter.ts'
import { navigationOf } from '../navigation/component.ts'
import { sensesOf, type PerceptionWorld } from './component.ts'
import { facultiesOf, indexOfEntity } from './follow.ts'
import { teamOfSide } from './teams.ts'

// What game code can ask about what an entity sees and has heard.

export interface Memory {
  entity: number
  /** Where it was last seen, and how many seconds ago. */
  place: Vec3
  age: number
}

const indexOfSenser = (world: PerceptionWorld, eid: number): number => indexOfEntity(world, eid, 'to ask about')

const entityAt = (world: PerceptionWorld, index: number): number | undefined =>
  index === NOBODY ? undefined : idAt(world, index)

/** An entity's target: the foe that it sees, or saw within its `grace` time. */
export function getTarget(world: PerceptionWorld, eid: number): number | undefined {
  const index = indexOfSenser(world, eid)
  return entityAt(world, sensesOf(world, index).seen[index])
}

function memoryIn(world: PerceptionWorld, senses: PerceptionStore, row: number): Memory {
  return {
    entity: idAt(world, senses.remembered[row]),
    place: senses.rememberedPlace.load(row, new Spot()).toPoint(navigationOf(world).navMesh.up),
    age: senses.common.now - senses.rememberedAt[row],
  }
}

/** Up to four foes that an entity sees or still remembers, the most recently seen first. */
export function getMemories(world: PerceptionWorld, eid: number): Memory[] {
  const index = indexOfSenser(world, eid)
  const senses = sensesOf(world, index)
  return Array.from({ length: MEMORIES }, (_, slot) => index * MEMORIES + slot)
    .filter((row) => senses.remembered[row] !== NOBODY)
    .map((row) => memoryIn(world, senses, row))
    .sort((a, b) => a.age - b.age)
}

/**
 * An entity's latest lead, a place to investigate, unless its tree has taken it. Only a noise has a maker or a team.
 */
export function getLead(
  world: PerceptionWorld,
  eid: number,
): { kind: 'noise' | 'lostSight'; place: Vec3; maker?: number; team?: number } | undefined {
  const index = indexOfSenser(world, eid)
  const { lead, leadPlace, leadMaker, leadSide } = sensesOf(world, index)
  if (lead[index] === Lead.None) return undefined
  return {
    kind: lead[index] === Lead.Noise ? 'noise' : 'lostSight',
    place: leadPlace.load(index, new Spot()).toPoint(navigationOf(world).navMesh.up),
    maker: entityAt(world, leadMaker[index]),
    team: teamOfSide(leadSide[index]),
  }
}

/** Whether the line of sight between two entities is clear now, at any distance and whichever way they face. */
export function hasLineOfSight(world: PerceptionWorld, eid: number, target: number): boolean {
  const { sight } = facultiesOf(world)
  sight.lookFrom(indexOfEntity(world, eid, 'to look from'))
  return sight.reaches(indexOfEntity(world, target, 'to look at'))
}
