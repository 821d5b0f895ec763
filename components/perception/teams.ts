import { addComponent, removeComponent } from 'bitecs'
import { listOf, quote } from '../../src/engine/base/index.ts'
import { MOST_TEAMS, NO_SIDE, RELATIONS, SIDES, type Relation } from '../../src/navigation/senses/teams.ts'
import { hasEntity, indexIn } from '../bitecs/adapter.ts'
import { perceptionOf, type PerceptionWorld } from './component.ts'
import { checkFits, facultiesOf, indexOfEntity, noteTeamChange, setSide, sideIn } from './follow.ts'

export function sideOfTeam(team: number): number {
  if (Number.isInteger(team) && team >= 0 && team < MOST_TEAMS) return team + 1
  throw new RangeError(`A team must be a whole number from 0 to ${MOST_TEAMS - 1}, not ${quote(team)}.`)
}

export const teamOfSide = (side: number): number | undefined => (side === NO_SIDE ? undefined : side - 1)

export function indexOfRelation(relation: Relation): number {
  const index = RELATIONS.indexOf(relation)
  if (index >= 0) return index
  throw new RangeError(`A relation must be ${listOf(RELATIONS.map((each) => quote(each)))}, not ${quote(relation)}.`)
}

/** Puts an entity in a team, from 0 to 63. Undefined takes it out of its team. */
export function setTeam(world: PerceptionWorld, eid: number, team: number | undefined): void {
  const { senses } = facultiesOf(world)
  const side = team === undefined ? NO_SIDE : sideOfTeam(team)
  const index = indexOfEntity(world, eid, 'to put in a team')
  checkFits(senses, index)
  if (side === NO_SIDE) return removeComponent(world, eid, senses.Teamed)
  addComponent(world, eid, senses.Teamed)
  setSide(world, index, side)
}

export function getTeam(world: PerceptionWorld, eid: number): number | undefined {
  return hasEntity(world, eid) ? teamOfSide(sideIn(world, indexIn(world, eid))) : undefined
}

/** Sets how two teams regard each other. By default each team is its own ally, and the foe of all others. */
export function setRelation(world: PerceptionWorld, team: number, other: number, relation: Relation): void {
  const { senses, minds, rolls } = facultiesOf(world)
  const [one, two, index] = [sideOfTeam(team), sideOfTeam(other), indexOfRelation(relation)]
  if (senses.relations[one * SIDES + two] === index) return
  senses.relations[one * SIDES + two] = senses.relations[two * SIDES + one] = index
  noteTeamChange(senses)
  for (const eid of rolls.sensing.ids) if (senses.side[eid] === one || senses.side[eid] === two) minds.reconsider(eid)
}

export function getRelation(world: PerceptionWorld, team: number, other: number): Relation {
  return RELATIONS[perceptionOf(world).relations[sideOfTeam(team) * SIDES + sideOfTeam(other)]]
}
