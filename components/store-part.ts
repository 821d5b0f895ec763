import { quote } from '../src/engine/format/wording.ts'
import { PlainPart, Stage, type EntityMap, type PartState, type TypedArray } from '../src/engine/snapshot/parts.ts'
import { membersOf, type Members } from './members.ts'

/** The state of one of our components: who has it, arrays with the same number of entries for each entity, and the rest. */
export class StorePart extends PlainPart {
  override readonly stage = Stage.Rest
  private readonly members: Members
  private readonly plainCount: number

  constructor(
    world: object,
    name: string,
    private readonly store: { capacity: number },
    content: { each: object; all: object },
  ) {
    super(content, name)
    this.members = membersOf(world, store)
    this.plainCount = this.names.length
    this.names.push('members', 'capacity')
    this.state.arrays[this.plainCount + 1] = Int32Array.of(store.capacity)
  }

  override gather(): PartState {
    super.gather()
    this.state.arrays[this.plainCount] = this.members.flags
    return this.state
  }

  override check({ arrays }: PartState, entityMap: EntityMap | undefined): void {
    const [flags, [capacity]] = arrays.slice(this.plainCount)
    const needed = entityMap
      ? [...entityMap].reduce((most, [old, eid]) => (flags[old] ? Math.max(most, eid + 1) : most), 0)
      : capacity
    if (needed > this.store.capacity)
      throw new RangeError(
        `${quote(this.name)} has a capacity of ${this.store.capacity}, but the save needs ${needed}.`,
      )
  }

  override apply(state: PartState, entityMap: EntityMap | undefined): boolean {
    const fitted = entityMap ? this.remapped(state, entityMap) : state
    // First, since observers of the component write to its arrays.
    const hasChanged = this.members.restore(fitted.arrays[this.plainCount])
    super.apply(fitted, undefined)
    return hasChanged
  }

  private remapped({ arrays, extra }: PartState, entityMap: EntityMap): PartState {
    const [flags, [capacity]] = arrays.slice(this.plainCount)
    const moves = [...entityMap].filter(([old]) => flags[old])
    const move = (array: TypedArray, width: number): TypedArray => {
      const moved = new (array.constructor as Float64ArrayConstructor)(width * this.store.capacity)
      for (const [old, eid] of moves) moved.set(array.subarray(old * width, (old + 1) * width), eid * width)
      return moved
    }
    const plain = arrays.slice(0, this.plainCount)
    return {
      arrays: [
        ...plain.map((array, index) =>
          this.names[index].startsWith('each.') ? move(array, array.length / capacity) : array,
        ),
        move(flags, 1),
      ],
      extra,
    }
  }
}
