import { hasComponent, Wildcard } from 'bitecs'
import { quote, Hash } from '../../src/engine/base/index.ts'
import type { TypedArray } from '../../src/engine/state/index.ts'
import {
  anyTargetOf,
  componentsByEntity,
  forgetHierarchy,
  idsOf,
  isPair,
  isRelated,
  relationOf,
  setPairAlone,
  setRelated,
  targetOf,
  type Relation,
} from './adapter.ts'
import { raiseShield } from './observers.ts'
import { Tape } from './tape.ts'

// Saves hold this tape. For each entity, ascending: its index, whether it is related, its count of pairs, and for each pair
// the relation's code and the target. Code 0 is Wildcard. A target below 0 is the relation with the code -1 - target.
// An id is therefore held without its sign, which takes floats where ids have versions.
//
// The wildcard pairs that bitECS adds are on it too. They do not follow from the others, since bitECS drops some too
// soon and keeps some too long, and they decide which subjects follow a removed target.

const HEAD = 3

/** Relations by code. One that is in the save but not in the game is undefined. */
export type Coded = readonly (Relation | undefined)[]

interface Change {
  eid: number
  had: object[]
  wanted: object[]
}

/** Whether a component is a pair that is made of these relations and entities alone. */
function isAmong(relations: Coded, component: object): boolean {
  const relation = relationOf(component)
  if (!relation || !relations.includes(relation)) return false
  const target = anyTargetOf(component)
  return typeof target === 'number' || relations.includes(target as Relation)
}

/** Which entities of a world have which pairs of some relations, in the order that `getRelationTargets` gives. */
export class Pairs {
  private readonly tape: Tape
  private readonly coded: readonly Relation[]

  constructor(
    private readonly world: object,
    relations: readonly Relation[],
    private readonly names: readonly string[],
  ) {
    this.tape = new Tape(idsOf(world).versionBits ? Float64Array : Int32Array)
    this.coded = [Wildcard, ...relations]
  }

  gather(isForSave: boolean): TypedArray {
    const { world, tape, coded } = this
    const components = componentsByEntity(world)
    const ids = idsOf(world)
    tape.rewind()
    for (let index = 1; index <= ids.highest; index++) {
      const eid = ids.idOf(index)
      const held = components.get(eid)
      if (!held) continue
      let counter = isRelated(world, eid) ? this.begin(index, 1) : 0
      for (const component of held) {
        const relation = relationOf(component)
        const code = relation ? coded.indexOf(relation) : -1
        if (code < 0) continue
        const target = anyTargetOf(component)
        if (typeof target !== 'number' && !coded.includes(target as Relation)) {
          if (code > 0) this.refuse(eid, code, target)
          continue
        }
        tape.count((counter ||= this.begin(index, 0)))
        tape.push(code)
        tape.push(typeof target === 'number' ? target >>> 0 : -1 - coded.indexOf(target as Relation))
      }
    }
    return tape.finish(isForSave)
  }

  /** Leaves out the wildcards, which unlisted relations also affect. */
  hash(): number {
    const data = this.gather(false)
    const hashes = this.names.map((name) => new Hash().text(name))
    for (let at = 1; at < data[0]; at += HEAD + 2 * data[at + 2])
      for (let pair = at + HEAD; pair < at + HEAD + 2 * data[at + 2]; pair += 2)
        if (data[pair] > 0 && data[pair + 1] >= 0) hashes[data[pair] - 1].word(data[at]).word(data[pair + 1])
    // A sum, since the order in which the game lists relations must not matter.
    return hashes.reduce((sum, { value }) => (sum + value) | 0, 0)
  }

  /** False if the pairs already matched. */
  restore(data: TypedArray, relations: Coded): boolean {
    const { world } = this
    const changes = this.changesTo(data, relations)
    let hasChanged = false
    const set = (eid: number, pair: object, isHeld: boolean): void => {
      // An observer may just have removed the entity.
      if (!componentsByEntity(world).has(eid) || hasComponent(world, eid, pair) === isHeld) return
      raiseShield(world)
      setPairAlone(world, eid, pair, isHeld)
      hasChanged = true
    }
    const needed = changes.length > 0 ? this.wildcardsOfOthers(relations) : undefined
    for (const { eid, had, wanted } of changes) {
      const kept = new Set(wanted)
      for (const pair of had) if (!kept.has(pair) && !needed!.get(eid)?.has(pair)) set(eid, pair, false)
    }
    // The wildcards last, since their observers ask for the targets.
    for (const { eid, wanted } of changes) for (const pair of wanted) if (targetOf(pair)) set(eid, pair, true)
    for (const { eid, wanted } of changes) {
      for (const pair of wanted) set(eid, pair, true)
      const held = componentsByEntity(world).get(eid)
      for (const pair of wanted) if (held?.delete(pair)) held.add(pair)
    }
    for (const relation of relations) if (relation) forgetHierarchy(world, relation)
    return hasChanged
  }

  private begin(index: number, related: 0 | 1): number {
    this.tape.push(index)
    this.tape.push(related)
    return this.tape.push(0)
  }

  private refuse(eid: number, code: number, target: unknown): never {
    throw new TypeError(
      `entityState covers only pairs whose target is an entity, but entity ${eid} has ${this.names[code - 1]}(${quote(target)}).`,
    )
  }

  /** The changes that would make the pairs match `data`. It also restores bitECS's set of related entities. */
  private changesTo(data: TypedArray, relations: Coded): Change[] {
    const { world } = this
    const components = componentsByEntity(world)
    const ids = idsOf(world)
    const changes: Change[] = []
    const wanted: object[] = []
    for (let index = 1, at = 1; index <= ids.highest; index++) {
      const eid = ids.idOf(index)
      let [count, wasRelated] = [0, false]
      if (at < data[0] && data[at] === index) {
        wasRelated = data[at + 1] === 1
        const end = at + HEAD + 2 * data[at + 2]
        for (at += HEAD; at < end; at += 2) {
          const target = data[at + 1] < 0 ? relations[-1 - data[at + 1]] : data[at + 1] | 0
          const pair = target === undefined ? undefined : relations[data[at]]?.(target as never)
          if (pair) wanted[count++] = pair
        }
      }
      const held = components.get(eid)
      if (!held) continue
      let [found, isSame, hasOthers] = [0, true, false]
      for (const component of held) {
        if (isAmong(relations, component)) isSame = component === wanted[found++] && isSame
        else hasOthers ||= isPair(component)
      }
      if (wasRelated || !hasOthers) setRelated(world, eid, wasRelated)
      if (!isSame || found !== count) changes.push(changeOf(eid, held, relations, wanted.slice(0, count)))
    }
    return changes
  }

  /** By entity: the wildcards that the pairs of other relations rely on. */
  private wildcardsOfOthers(relations: Coded): Map<number, Set<object>> {
    const needed = new Map<number, Set<object>>()
    const note = (eid: number, other: number): void =>
      void needed.set(eid, (needed.get(eid) ?? new Set([Wildcard(Wildcard)])).add(Wildcard(other)))
    for (const [eid, held] of componentsByEntity(this.world)) {
      for (const component of held) {
        const relation = relationOf(component)
        const target = relation && !relations.includes(relation) ? targetOf(component) : undefined
        if (target === undefined) continue
        note(eid, target)
        note(target, eid)
        setRelated(this.world, target, true)
      }
    }
    return needed
  }
}

function changeOf(eid: number, held: Set<object>, relations: Coded, wanted: object[]): Change {
  return { eid, had: [...held].filter((component) => isAmong(relations, component)), wanted }
}
