import { addComponent, entityExists, query, removeComponent } from 'bitecs'
import { observeOwn, shieldOf } from './bitecs/observers.ts'

/**
 * The entities that have a component, by ascending id. A bitECS query's order depends on all that has ever happened,
 * which no save or snapshot could bring back.
 */
export class Members {
  /** By entity id. */
  flags = new Uint8Array(64)
  private changes = 0
  private buffer = new Int32Array(64)
  private sorted: Int32Array | undefined

  constructor(
    private readonly world: object,
    private readonly component: object,
  ) {
    for (const eid of query(world, [component])) this.mark(eid, 1)
    observeOwn(world, 'add', component, (eid) => this.mark(eid, 1))
    observeOwn(world, 'remove', component, (eid) => this.mark(eid, 0))
  }

  /** Holds until the next change. */
  get ids(): Int32Array {
    if (this.sorted) return this.sorted
    const { flags } = this
    if (this.buffer.length < flags.length) this.buffer = new Int32Array(flags.length)
    const { buffer } = this
    let count = 0
    for (let eid = 0; eid < flags.length; eid++) if (flags[eid]) buffer[count++] = eid
    return (this.sorted = buffer.subarray(0, count))
  }

  private set(eid: number, isMember: boolean): void {
    // An observer may just have removed the entity.
    if (isMember === (this.flags[eid] === 1) || !entityExists(this.world, eid)) return
    shieldOf(this.world).raise()
    if (isMember) addComponent(this.world, eid, this.component)
    else removeComponent(this.world, eid, this.component)
  }

  /** Adds and removes the component until just these entities have it. False if they did already. */
  restore(flags: ArrayLike<number>): boolean {
    const { changes } = this
    const common = Math.min(flags.length, this.flags.length)
    for (let eid = 0; eid < common; eid++) if (flags[eid] !== this.flags[eid]) this.set(eid, flags[eid] === 1)
    for (let eid = common; eid < Math.max(flags.length, this.flags.length); eid++)
      this.set(eid, eid < flags.length && flags[eid] === 1)
    return this.changes !== changes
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
