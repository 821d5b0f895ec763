import { addComponent, hasComponent, Prefab, query, removeComponent } from 'bitecs'
import { hasEntity, idAt, idsOf } from './bitecs/adapter.ts'
import { observeOwn, raiseShield } from './bitecs/observers.ts'

/** What saves hold for each index. Older saves have `No` for every prefab, so `No` leaves a prefab as it is. */
export const enum Held {
  No,
  Yes,
  ByPrefab,
  NotByPrefab,
}

export const isHeld = (flag: Held | undefined): boolean => flag === Held.Yes || flag === Held.ByPrefab

/**
 * The entities that have a component, by ascending index. A bitECS query's order depends on all that has ever happened,
 * which no save or snapshot could bring back.
 */
export class Members {
  /** By index. As in a query, prefabs do not count. */
  flags = new Uint8Array(64)
  private withPrefabs = new Uint8Array(0)
  private changes = 0
  private buffer = new Int32Array(64)
  private sorted: Int32Array | undefined

  constructor(
    private readonly world: object,
    private readonly component: object,
  ) {
    const { mask } = idsOf(world)
    for (const id of query(world, [component])) this.mark(id & mask, 1)
    observeOwn(world, 'add', component, (eid) => this.mark(eid, 1))
    observeOwn(world, 'remove', component, (eid) => this.mark(eid, 0))
  }

  /** Valid until the next change. */
  get ids(): Int32Array {
    if (this.sorted) return this.sorted
    const { flags } = this
    if (this.buffer.length < flags.length) this.buffer = new Int32Array(flags.length)
    const { buffer } = this
    let count = 0
    for (let eid = 0; eid < flags.length; eid++) if (flags[eid]) buffer[count++] = eid
    return (this.sorted = buffer.subarray(0, count))
  }

  /** The `Held` flags by index, which `restore` takes. Valid until the next call. */
  gather(prefabs: readonly number[]): Uint8Array {
    const { world, component, flags } = this
    if (prefabs.length === 0) return flags
    const length = Math.max(flags.length, prefabs[prefabs.length - 1] + 1)
    if (this.withPrefabs.length !== length) this.withPrefabs = new Uint8Array(length)
    this.withPrefabs.fill(0, flags.length).set(flags)
    for (const eid of prefabs)
      this.withPrefabs[eid] = hasComponent(world, idAt(world, eid), component) ? Held.ByPrefab : Held.NotByPrefab
    return this.withPrefabs
  }

  /** Adds and removes the component until exactly these entities have it. False if nothing changed. */
  restore(flags: ArrayLike<number>): boolean {
    const { changes } = this
    const common = Math.min(flags.length, this.flags.length)
    for (let eid = 0; eid < common; eid++) if (flags[eid] !== this.flags[eid]) this.set(eid, flags[eid])
    for (let eid = common; eid < Math.max(flags.length, this.flags.length); eid++)
      this.set(eid, eid < flags.length ? flags[eid] : Held.No)
    return this.changes !== changes
  }

  private set(index: number, flag: Held): void {
    const { world, component } = this
    const eid = idAt(world, index)
    const has = flag > Held.Yes ? hasComponent(world, eid, component) : this.flags[index] === 1
    // An observer may just have removed the entity.
    if (isHeld(flag) === has || !hasEntity(world, eid)) return
    if (flag > Held.Yes && !hasComponent(world, eid, Prefab)) return
    raiseShield(world)
    if (has) removeComponent(world, eid, component)
    else addComponent(world, eid, component)
  }

  private mark(eid: number, flag: 0 | 1): void {
    if (eid >= this.flags.length) {
      const grown = new Uint8Array(1 << (32 - Math.clz32(eid)))
      grown.set(this.flags)
      this.flags = grown
    }
    this.flags[eid] = flag
    this.sorted = undefined
    this.changes = (this.changes + 1) | 0
  }
}

const MEMBERS = new WeakMap<object, Map<object, Members>>()

export function membersOf(world: object, component: object): Members {
  const byComponent = MEMBERS.get(world) ?? new Map<object, Members>()
  if (!byComponent.has(component)) MEMBERS.set(world, byComponent.set(component, new Members(world, component)))
  return byComponent.get(component)!
}
