import { addComponent, hasComponent, Prefab, removeComponent } from 'bitecs'
import { Hash } from '../../src/engine/base/index.ts'
import type { TypedArray } from '../../src/engine/state/index.ts'
import { componentsByEntity, hasEntity, idAt, prefabsOf } from './adapter.ts'
import { raiseShield } from './observers.ts'
import { Tape } from './tape.ts'

// Saves hold this tape. For each prefab: its index, its count of components, and for each of those the hash of its name, or
// UNNAMED. Their order is that in which an instance gets them, and so in which observers hear of them.

const HEAD = 2
const UNNAMED = 0

export function prefabsIn(data: TypedArray): Set<number> {
  const prefabs = new Set<number>()
  for (let at = 1; at < data[0]; at += HEAD + data[at + 1]) prefabs.add(data[at])
  return prefabs
}

/** Which entities of a world are prefabs, and the order of their listed components. */
export class Prefabs {
  private readonly tape = new Tape(Int32Array)
  /** One for each component. */
  private readonly marks: readonly number[]

  constructor(
    private readonly world: object,
    private readonly components: readonly object[],
    names: readonly string[],
  ) {
    this.marks = names.map((name) => new Hash().text(name).value | 1)
  }

  gather(prefabs: readonly number[], isForSave: boolean): TypedArray {
    const { tape } = this
    tape.rewind()
    for (let at = 0; at < prefabs.length; at++) {
      const held = componentsByEntity(this.world).get(idAt(this.world, prefabs[at]))!
      tape.push(prefabs[at])
      tape.push(held.size)
      for (const component of held) tape.push(this.marks[this.components.indexOf(component)] ?? UNNAMED)
    }
    return tape.finish(isForSave)
  }

  /** Makes exactly these entities prefabs. False if nothing changed. */
  restore(data: TypedArray): boolean {
    const present = prefabsOf(this.world)
    return (present.length > 0 || data[0] > 1) && this.change(present, prefabsIn(data))
  }

  /** Call this once the prefabs have their components. */
  restoreOrder(data: TypedArray): void {
    for (let at = 1; at < data[0]; at += HEAD + data[at + 1])
      this.sort(idAt(this.world, data[at]), data.subarray(at + HEAD, at + HEAD + data[at + 1]))
  }

  private change(present: readonly number[], wanted: ReadonlySet<number>): boolean {
    const { world } = this
    const going = present.filter((index) => !wanted.has(index)).map((index) => idAt(world, index))
    const coming = Array.from(wanted, (index) => idAt(world, index)).filter((eid) => !hasComponent(world, eid, Prefab))
    if (going.length + coming.length === 0) return false
    raiseShield(world)
    // The listed components are added again afterwards, so that queries learn of them.
    for (const eid of going) if (hasEntity(world, eid)) removeComponent(world, eid, ...this.components, Prefab)
    for (const eid of coming) if (hasEntity(world, eid)) addComponent(world, eid, Prefab)
    return true
  }

  private sort(eid: number, marks: TypedArray): void {
    const { components } = this
    // An observer may just have removed it.
    const held = componentsByEntity(this.world).get(eid) ?? new Set<object>()
    const unnamed = [...held].filter((component) => !components.includes(component))
    let next = 0
    for (const mark of marks) {
      const component = mark === UNNAMED ? unnamed[next++] : components[this.marks.indexOf(mark)]
      if (held.delete(component)) held.add(component)
    }
    for (const component of unnamed.slice(next)) if (held.delete(component)) held.add(component)
  }
}
