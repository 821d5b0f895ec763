export type ScalarType = 'bool' | 'i32' | 'f64' | 'string'

export const isNumeric = (type: string): boolean => type === 'i32' || type === 'f64'

/** Other tools' keys and params have no types. Those that pass values to each other share a cell, which gathers clues. */
export class TypeCell {
  private joined: TypeCell | undefined
  private required: ScalarType | undefined
  /** Only a root's counts. */
  hasFractions = false
  private readonly suggested = new Set<ScalarType>()

  /** Text can spell any literal, so it settles a disagreement. With no clue at all, an object holds anything. */
  get type(): ScalarType | 'object' {
    const { root } = this
    if (root.required) return root.required
    const clues = [...root.suggested]
    if (clues.length <= 1) return clues[0] ?? 'object'
    return clues.every(isNumeric) ? 'f64' : 'string'
  }

  suggest(type: ScalarType): void {
    this.root.suggested.add(type)
  }

  /** For a use that no other type could serve. `f64` asks for any number. False, and no change, if that cannot be. */
  require(type: ScalarType): boolean {
    const { root } = this
    if (root.required && root.required !== type && !(isNumeric(root.required) && isNumeric(type))) return false
    if (type === 'i32' && root.hasFractions) return false
    if (root.required !== 'i32') root.required = type
    return true
  }

  /** Keeps it from becoming an `i32`, which would cut its values short. False if it is one already. */
  allowFractions(): boolean {
    const { root } = this
    return (root.hasFractions = root.required !== 'i32')
  }

  /** False, and no change, if the two require different types. */
  join(other: TypeCell): boolean {
    const [kept, merged] = [this.root, other.root]
    if (kept === merged) return true
    if (merged.hasFractions && kept.required === 'i32') return false
    if (merged.required && !kept.require(merged.required)) return false
    kept.hasFractions ||= merged.hasFractions
    for (const type of merged.suggested) kept.suggested.add(type)
    merged.joined = kept
    return true
  }

  /** The same for all cells that are joined. */
  get root(): TypeCell {
    // Halving the chain on the way keeps a file of many joins quick.
    while (this.joined?.joined) this.joined = this.joined.joined
    return this.joined ?? this
  }
}
