import { $internal, addEntity, entityExists, removeEntity, type InternalWorld } from 'bitecs'
import { runtimeOf } from '../src/engine/runtime/runtime.ts'
import {
  PART,
  Stage,
  type EntityMap,
  type Part,
  type PartState,
  type TypedArray,
} from '../src/engine/snapshot/parts.ts'
import { membersOf, type Members } from './members.ts'

type EntityIndex = InternalWorld[typeof $internal]['entityIndex']

/** The places of the arrays in this part's state. */
const enum At {
  /** How many ids are in use, and how many have ever been. */
  Counts,
  /** bitECS's list of ids: those in use, and then the free ones in the order in which it will reuse them. */
  Ids,
  Generations,
  FirstComponent,
}

const generationIn = (saved: TypedArray, eid: number): number => (eid < saved.length ? saved[eid] : 0)

class EntityPart implements Part {
  readonly stage = Stage.Entities
  readonly names: string[]
  private readonly index: EntityIndex
  private readonly members: Members[]
  private readonly state = { arrays: [new Int32Array(2), new Int32Array(64)] as TypedArray[], extra: undefined }

  constructor(
    private readonly world: object,
    components: Readonly<Record<string, object>>,
  ) {
    this.names = ['(counts)', '(ids)', '(generations)', ...Object.keys(components)]
    this.index = (world as InternalWorld)[$internal].entityIndex
    this.members = Object.values(components).map((component) => membersOf(world, component))
  }

  gather(): PartState {
    const { arrays } = this.state
    const { dense, aliveCount } = this.index
    if (arrays[At.Ids].length < dense.length) arrays[At.Ids] = new Int32Array(1 << (32 - Math.clz32(dense.length - 1)))
    arrays[At.Counts][0] = aliveCount
    arrays[At.Counts][1] = dense.length
    arrays[At.Ids].set(dense)
    arrays[At.Ids].fill(0, dense.length)
    arrays[At.Generations] = runtimeOf(this.world).environment.generations.counts
    for (let at = 0; at < this.members.length; at++) arrays[At.FirstComponent + at] = this.members[at].flags
    return this.state
  }

  check(_state: PartState, entityMap: EntityMap | undefined): void {
    if (entityMap)
      throw new TypeError('entityState brings entities back under their own ids, so it cannot go with "entityMap".')
  }

  apply({ arrays }: PartState): boolean {
    const { world, index } = this
    const alive = arrays[At.Counts][0]
    const total = arrays[At.Counts][1]
    const ids = arrays[At.Ids] as Int32Array
    let hasChanged = !this.isAsSaved(arrays)
    if (hasChanged) {
      const wanted = new Uint8Array(Math.max(total, index.maxId) + 1)
      for (let at = 0; at < alive; at++) if (this.isSameEntity(ids[at], arrays)) wanted[ids[at]] = 1
      for (const eid of index.dense.slice(0, index.aliveCount)) if (!wanted[eid]) removeEntity(world, eid)
      for (let at = 0; at < alive; at++) if (!entityExists(world, ids[at])) this.revive(ids[at])
      index.dense.length = index.maxId = total
      index.sparse.length = total + 1
      for (let at = 0; at < total; at++) index.sparse[(index.dense[at] = ids[at])] = at
    }
    for (let at = 0; at < this.members.length; at++)
      hasChanged = this.members[at].restore(arrays[At.FirstComponent + at]) || hasChanged
    return hasChanged
  }

  /** An id that has been freed since then belongs to another entity, if to any. */
  private isSameEntity(eid: number, arrays: PartState['arrays']): boolean {
    return runtimeOf(this.world).environment.generations.of(eid) === generationIn(arrays[At.Generations], eid)
  }

  private isAsSaved(arrays: PartState['arrays']): boolean {
    const { dense, aliveCount } = this.index
    const { generations } = runtimeOf(this.world).environment
    const ids = arrays[At.Ids]
    const saved = arrays[At.Generations]
    if (aliveCount !== arrays[At.Counts][0] || dense.length !== arrays[At.Counts][1]) return false
    for (let at = 0; at < dense.length; at++) {
      const eid = dense[at]
      if (eid !== ids[at] || generations.of(eid) !== generationIn(saved, eid)) return false
    }
    return true
  }

  /** bitECS gives out the first free id of its list, so this puts the wanted one there. `apply` mends the list afterwards. */
  private revive(eid: number): void {
    const { index } = this
    index.dense[index.aliveCount] = eid
    addEntity(this.world)
  }
}

/**
 * For `include`: which entities exist in a bitECS world, under which ids, and which of them have these components.
 * An entity that is brought back has no other components. The values in components must be included by themselves.
 */
export function entityState(components: Readonly<Record<string, object>> = {}): object {
  return { [PART]: (world: object): Part => new EntityPart(world, components) }
}
