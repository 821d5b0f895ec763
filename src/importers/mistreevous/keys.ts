import { keyOfType, KeySketch } from '../sketch.ts'
import { takeName } from '../tree-names.ts'
import type { TypeCell } from '../type-cell.ts'

/** One tree's blackboard: the agent's properties that it or its branches read, and what its random nodes drew. */
export class Keys {
  private readonly properties = new Map<string, KeySketch>()
  private readonly draws: KeySketch[] = []

  /** `cells` has the type of each property in the import. */
  constructor(
    private readonly cells: ReadonlyMap<string, TypeCell>,
    private readonly isSubtree: boolean,
  ) {}

  get all(): KeySketch[] {
    return [...this.properties.values(), ...this.draws]
  }

  property(name: string): KeySketch {
    if (!this.properties.has(name)) {
      // A subtree's keys are mapped by params, and the param "tree" is taken.
      const keyName = name === 'tree' && this.isSubtree ? takeName(name, new Set(this.cells.keys())) : name
      this.properties.set(name, new KeySketch(keyName, this.cells.get(name)!))
    }
    return this.properties.get(name)!
  }

  /** The params that hand a subtree its properties. */
  mapInto(subtree: Keys): Record<string, unknown> {
    return Object.fromEntries(
      Array.from(subtree.properties, ([name, inner]) => [inner.name, { key: this.property(name).name }]),
    )
  }

  /** The name of a new key for a whole number. */
  draw(purpose: string): string {
    let name = `${purpose}${this.draws.length + 1}`
    while (this.cells.has(name)) name += '_'
    this.draws.push(keyOfType(name, 'i32'))
    return name
  }
}
