import { I32_RANGE } from '../../engine/base/index.ts'
import type { KeySketch } from '../sketch.ts'
import type { TypeCell } from '../type-cell.ts'

/** What is known of keys that pass values to each other. */
interface Pool {
  texts: Set<string>
  /** Some of its values come from the game or its nodes. */
  isOpen?: boolean
  isCalculated?: boolean
  isWhole?: boolean
}

/** What the files put into their keys, beyond its type. */
export class Contents {
  private readonly texts = new Map<KeySketch, Set<string>>()
  private readonly written = new Set<KeySketch>()
  private readonly unknown = new Set<KeySketch>()
  private readonly calculated = new Set<KeySketch>()
  private readonly whole = new Set<KeySketch>()
  /** For a subtree's key, those that its uses map to it. */
  private readonly outer = new Map<KeySketch, KeySketch[]>()
  private byCell = new Map<TypeCell, Pool>()

  noteCopy(key: KeySketch): void {
    this.written.add(key)
  }

  noteText(key: KeySketch, text: string): void {
    this.written.add(key)
    this.texts.set(key, (this.texts.get(key) ?? new Set<string>()).add(text))
  }

  /** One of the user's nodes may write it. */
  noteUnknown(key: KeySketch): void {
    this.unknown.add(key)
  }

  /** It is worked out from other keys, and so has any fractions that they have. */
  noteCalculated(key: KeySketch): void {
    this.calculated.add(key)
  }

  /** It is an enum's, or is checked as an integer. */
  noteWhole(key: KeySketch): void {
    this.whole.add(key)
  }

  noteMapping(inner: KeySketch, outer: KeySketch): void {
    if (this.written.has(inner)) this.written.add(outer)
    if (!this.outer.has(inner)) this.outer.set(inner, [])
    this.outer.get(inner)!.push(outer)
  }

  isGivenText(key: KeySketch): boolean {
    return this.texts.has(key)
  }

  /** Makes a number key start as a value that no case of a switch has. */
  startUnset(key: KeySketch): void {
    if (key.default !== undefined) return
    key.default = I32_RANGE.min
    key.description ??= 'Its default stands for "not set", which matches no case of a switch.'
    for (const outer of this.outer.get(key) ?? []) this.startUnset(outer)
  }

  /** Pools the notes on keys that pass values to each other, for the questions below. */
  gather(keys: readonly KeySketch[]): void {
    this.byCell = new Map()
    for (const key of keys) {
      const pooled: Pool = this.byCell.get(key.cell.root) ?? { texts: new Set() }
      this.byCell.set(key.cell.root, pooled)
      for (const text of this.texts.get(key) ?? []) pooled.texts.add(text)
      pooled.isOpen ||= this.unknown.has(key) || !(this.written.has(key) || this.outer.has(key))
      pooled.isCalculated ||= this.calculated.has(key)
      pooled.isWhole ||= this.whole.has(key)
    }
  }

  /** All that a text key can hold. Undefined if its text comes from the game or its nodes. */
  textsOf({ cell }: KeySketch): string[] | undefined {
    const pooled = this.byCell.get(cell.root)
    return pooled && !pooled.isOpen && pooled.texts.size > 0 ? [...pooled.texts] : undefined
  }

  hasFractions({ cell }: KeySketch): boolean {
    return cell.type === 'f64' && (cell.root.hasFractions || this.byCell.get(cell.root)?.isCalculated === true)
  }

  /** The game can give it fractions, whatever the files do. */
  isUnknownNumber({ cell }: KeySketch): boolean {
    const pooled = this.byCell.get(cell.root)
    return cell.type === 'f64' && pooled?.isOpen === true && !pooled.isWhole
  }
}
