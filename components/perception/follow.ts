import { hasComponent, Prefab, query } from 'bitecs'
import { Faculties } from '../../src/navigation/senses/faculties.ts'
import { NO_TURN } from '../../src/navigation/senses/picking/ration.ts'
import { isIn, USUAL, USUAL_MEMORY, type PerceptionStore } from '../../src/navigation/senses/store.ts'
import { NO_SIDE } from '../../src/navigation/senses/teams.ts'
import { hasEntity, idAt, indexIn } from '../bitecs/adapter.ts'
import { observeOwn, shieldOf } from '../bitecs/observers.ts'
import { followComponent } from '../inherit.ts'
import { membersOf } from '../members.ts'
import { followNavigators } from '../navigation/navigators.ts'
import { perceptionOf, type PerceptionWorld } from './component.ts'

// Keeps the store in step as entities gain or lose components.

/** What the store keeps of the options of `addSenses`. */
const SETTINGS = ['sightRange', 'closeRange', 'leastCosine', 'grace', 'switchAt', 'memory'] as const

const FACULTIES = new WeakMap<PerceptionStore, Faculties>()

/** Turns an id from the game into an index. `purpose` ends the sentence of the error if there is no such entity. */
export function indexOfEntity(world: PerceptionWorld, id: number, purpose: string): number {
  if (hasEntity(world, id)) return indexIn(world, id)
  throw new RangeError(`This world has no entity ${id} ${purpose}.`)
}

/** A typed array ignores writes past its end, so an id that does not fit must throw. */
export function checkFits({ capacity }: PerceptionStore, eid: number): void {
  if (eid < capacity) return
  throw new RangeError(
    `Entity ${eid} does not fit the perception, which holds ids below ${capacity}. Raise the navigation's "capacity".`,
  )
}

export function resetSenses({ senses, navigation, minds }: Faculties, eid: number): void {
  const { unitsPerMetre } = navigation.navMesh
  senses.hasSenses[eid] = 1
  senses.sightRange[eid] = 15 * unitsPerMetre
  senses.closeRange[eid] = 2 * unitsPerMetre
  senses.leastCosine[eid] = senses.switchAt[eid] = USUAL
  senses.grace[eid] = 0.75
  senses.memory[eid] = USUAL_MEMORY
  minds.clear(eid)
}

export function noteTeamChange(senses: PerceptionStore): void {
  senses.teamChanges = (senses.teamChanges + 1) & 0x3fffffff
}

export function setSide(world: PerceptionWorld, eid: number, side: number): void {
  const { senses, minds, census } = facultiesOf(world)
  if (hasComponent(world, idAt(world, eid), Prefab)) senses.prefabSide[eid] = side
  else if (senses.side[eid] !== side) {
    senses.side[eid] = side
    minds.reconsiderAllOf(eid)
    census.noteChange(eid)
    noteTeamChange(senses)
  }
}

export function sideIn(world: PerceptionWorld, eid: number): number {
  const { side, prefabSide, Teamed } = perceptionOf(world)
  const id = idAt(world, eid)
  if (!hasComponent(world, id, Teamed)) return NO_SIDE
  return (hasComponent(world, id, Prefab) ? prefabSide : side)[eid]
}

function followSenses(world: PerceptionWorld, faculties: Faculties): void {
  const { senses, navigation, minds, rolls } = faculties
  followComponent<Record<string, number>>(world, senses, () => ({
    reset(eid) {
      checkFits(senses, eid)
      resetSenses(faculties, eid)
      // A load brings headings of its own.
      if (!isIn(rolls.navigators, eid) && !shieldOf(world).isRaised) navigation.heading[eid] = 0
    },
    drop(eid) {
      if (eid >= senses.capacity) return
      senses.hasSenses[eid] = 0
      minds.clear(eid)
    },
    read: (eid) => Object.fromEntries(SETTINGS.map((name) => [name, senses[name][eid]])),
    write(eid, settings) {
      for (const name of SETTINGS) senses[name][eid] = settings[name] ?? senses[name][eid]
    },
  }))
  observeOwn(world, 'remove', navigation, (eid) => void (senses.turn[eid] = NO_TURN))
}

function followTeams(world: PerceptionWorld, { senses }: Faculties): void {
  followComponent<{ side: number }>(world, senses.Teamed, () => ({
    reset: (eid) => checkFits(senses, eid),
    drop(eid) {
      senses.side[eid] = NO_SIDE
      facultiesOf(world).navigation.wake(eid)
    },
    read: (eid) => ({ side: sideIn(world, eid) }),
    write: (eid, { side }) => setSide(world, eid, side),
  }))
}

function followVisible(world: PerceptionWorld, { senses, navigation, minds }: Faculties): void {
  const { u } = navigation.position
  // An entity past the end of a typed array has no position, so it would silently never be seen.
  const check = (eid: number): void => {
    if (eid < u.length || !ArrayBuffer.isView(u)) return
    throw new RangeError(
      `Entity ${eid} cannot be Visible: the position arrays hold ids below ${u.length}. Make them longer.`,
    )
  }
  // At once, because the next entity to be made may get the same id.
  observeOwn(world, 'remove', senses.Visible, (eid) => minds.hide(eid))
  observeOwn(world, 'add', senses.Visible, check)
  for (const id of query(world, [senses.Visible], { commit: false })) check(indexIn(world, id))
}

function follow(world: PerceptionWorld, senses: PerceptionStore): Faculties {
  const navigation = followNavigators(world)
  const { Visible, Teamed } = senses
  const components = [senses, Visible, navigation, navigation.buildings.tag, Teamed]
  const [sensing, visible, navigators, buildings, teamed] = components.map((each) => membersOf(world, each))
  const rolls = { sensing, visible, navigators, buildings, teamed }
  const faculties = new Faculties(senses, navigation, rolls, (eid) => idAt(world, eid))
  FACULTIES.set(senses, faculties)
  for (const event of ['add', 'remove'] as const) {
    for (const each of components) observeOwn(world, event, each, (eid) => faculties.census.noteChange(eid))
    for (const each of [Visible, Teamed]) observeOwn(world, event, each, () => noteTeamChange(senses))
  }
  observeOwn(world, 'remove', senses.Noisy, (eid) => faculties.minds.silence(eid))
  followSenses(world, faculties)
  followTeams(world, faculties)
  followVisible(world, faculties)
  return faculties
}

export function facultiesOf(world: PerceptionWorld): Faculties {
  const senses = perceptionOf(world)
  return FACULTIES.get(senses) ?? follow(world, senses)
}
