import { quote, Hash } from '../src/engine/base/index.ts'
import {
  fieldsAt,
  hashRows,
  readField,
  writeField,
  type Field,
  arraysNamed,
  Stage,
  unpacked,
  type Arrival,
  type EntityMap,
  type Gaps,
  type KeptState,
  type Observers,
  type Part,
  type PartState,
  type TypedArray,
} from '../src/engine/state/index.ts'
import { prefabsOf } from './bitecs/adapter.ts'
import { shieldOf } from './bitecs/observers.ts'
import { Held, isHeld, membersOf, type Members } from './members.ts'

/** Saves store all of it by these names. */
export interface StoreContent {
  /** Arrays with the same number of entries for each entity. */
  each: object
  /** Any other arrays and numbers. */
  all: object
  /** The arrays of `each` in which an entity can have a value without having the component. */
  ofAnybody?: readonly string[]
  /** Further components, of which only the membership is saved. */
  tags?: Readonly<Record<string, object>>
}

/** The state of one of our components: its fields, then which entities have it and its tags, and last its capacity. */
export class StorePart implements Part {
  readonly stage = Stage.Rest
  readonly observers: Observers
  protected readonly state: { names: string[]; arrays: TypedArray[]; extra: unknown }
  private readonly fields: Field[]
  private readonly members: Members[]

  constructor(
    private readonly ownWorld: object,
    protected readonly name: string,
    private readonly store: { capacity: number },
    private readonly content: StoreContent,
  ) {
    const tags = { members: store, ...content.tags }
    this.observers = shieldOf(ownWorld)
    this.fields = ['each', 'all'].flatMap((key) => fieldsAt(content, [key]))
    this.members = Object.values(tags).map((component) => membersOf(ownWorld, component))
    const names = [...this.fields.map(({ path }) => path.join('.')), ...Object.keys(tags), 'capacity']
    this.state = { names, arrays: [], extra: undefined }
    this.state.arrays[names.length - 1] = Int32Array.of(store.capacity)
  }

  gather(): PartState {
    const { fields, members, content } = this
    const { arrays } = this.state
    const prefabs = prefabsOf(this.ownWorld)
    for (let at = 0; at < fields.length; at++) arrays[at] = readField(content, fields[at], arrays[at])
    for (let at = 0; at < members.length; at++) arrays[fields.length + at] = members[at].gather(prefabs)
    return this.state
  }

  canPack(at: number): boolean {
    return at < this.fields.length
  }

  hash(): number {
    const { arrays, extra } = this.gather()
    const hash = new Hash().text(JSON.stringify(extra) ?? '')
    for (const data of arrays.slice(0, -1)) hashRows(hash, data)
    return hash.value
  }

  /** What the save lacks stays as it is. */
  adapt(saved: PartState, gaps: Gaps): PartState {
    const { names, arrays } = this.gather()
    const found = arraysNamed(names, saved, this.name, gaps)
    return { names, arrays: found.map((data, at) => data ?? arrays[at].slice()), extra: saved.extra }
  }

  check({ arrays }: KeptState, { entityMap, exists, idOf }: Arrival): void {
    const { fields, members, store } = this
    const needed = entityMap
      ? [...entityMap].reduce(
          (most, [old, eid]) => (isHeld(unpacked(arrays[fields.length])[old]) ? Math.max(most, eid + 1) : most),
          0,
        )
      : unpacked(arrays[arrays.length - 1])[0]
    if (needed > store.capacity)
      throw new RangeError(`${quote(this.name)} has a capacity of ${store.capacity}, but the save needs ${needed}.`)
    for (let at = 0; exists && at < members.length; at++) {
      const flags = unpacked(arrays[fields.length + at])
      for (let old = 0; old < flags.length; old++) {
        const flag: Held = flags[old]
        if (flag !== Held.Yes) continue
        const eid = entityMap ? entityMap.get(old) : old
        if (eid !== undefined && !exists(eid)) this.refuseGone(idOf(old))
      }
    }
  }

  apply(state: KeptState, entityMap: EntityMap | undefined): boolean {
    const { fields, members, content } = this
    const arrays = entityMap ? this.remapped(state.arrays.map(unpacked), entityMap) : state.arrays
    let hasChanged = false
    // First, since observers of the components write to the arrays.
    for (let at = 0; at < members.length; at++)
      hasChanged = members[at].restore(unpacked(arrays[fields.length + at])) || hasChanged
    for (let at = 0; at < fields.length; at++) writeField(content, fields[at], arrays[at])
    return hasChanged
  }

  private refuseGone(eid: number): never {
    throw new Error(
      `Entity ${eid} is part of ${quote(this.name)}, but does not exist in this world. Include entityState(), or put it back first.`,
    )
  }

  private remapped(arrays: readonly TypedArray[], entityMap: EntityMap): TypedArray[] {
    const { fields, store } = this
    const [capacity] = arrays[arrays.length - 1]
    return arrays.slice(0, -1).map((data, at) => {
      const isFlags = at >= fields.length
      if (!isFlags && fields[at].path[0] !== 'each') return data
      const isOfAnybody = !isFlags && this.content.ofAnybody?.includes(fields[at].path[1])
      const moves = [...entityMap].filter(([old]) =>
        isFlags || isOfAnybody ? data[old] : isHeld(arrays[fields.length][old]),
      )
      const width = isFlags ? 1 : data.length / capacity
      const rows = moves.reduce((most, [, eid]) => Math.max(most, eid + 1), store.capacity)
      const moved = new (data.constructor as Float64ArrayConstructor)(width * rows)
      for (const [old, eid] of moves) moved.set(data.subarray(old * width, (old + 1) * width), eid * width)
      return moved
    })
  }
}
