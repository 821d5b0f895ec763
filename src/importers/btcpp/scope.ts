import { keyOfType, KeySketch, type Place } from '../sketch.ts'
import { takeName } from '../tree-names.ts'
import type { ScalarType } from '../type-cell.ts'

/** One tree's blackboard. */
export class Scope {
  /** By their names in the file, where `@name` is the main tree's key. */
  readonly named = new Map<string, KeySketch>()
  /** Where scripts first read each name. */
  readonly reads = new Map<string, Place>()
  private readonly added: KeySketch[] = []

  constructor(readonly isSubtree: boolean) {}

  key(written: string): KeySketch {
    const name = this.isSubtree ? written : written.replace(/^@(?=.)/, '')
    if (!this.named.has(name)) this.named.set(name, new KeySketch(name))
    return this.named.get(name)!
  }

  /** A key that the translation needs for itself. */
  add(name: string, type: ScalarType, description: string): KeySketch {
    const key = keyOfType(name, type)
    key.description = description
    this.added.push(key)
    return key
  }

  /** Settles the names, now that all are known. A subtree's use has a param "tree" of its own, so no key can have it. */
  finish(): KeySketch[] {
    const taken = new Set(this.named.keys())
    for (const [name, key] of this.named) {
      if (!this.isSubtree || !(name === 'tree' || name.startsWith('@'))) continue
      key.name = takeName(name === 'tree' ? 'tree_' : `global_${name.slice(1)}`, taken, '_')
      key.description = `Was "${name}".`
    }
    const counts = new Map<string, number>()
    for (const key of this.added) {
      const count = (counts.get(key.name) ?? 0) + 1
      counts.set(key.name, count)
      key.name = takeName(count > 1 ? `${key.name}_${count}` : key.name, taken, '_')
    }
    return [...this.named.values(), ...this.added]
  }
}
