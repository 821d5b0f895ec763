/** A map from numbers to values that are replaced and never changed, so that a snapshot need not copy them. */
export class Records<Value> {
  private readonly values = new Map<number, Value>()
  private cachedState: RecordsState<Value> | undefined

  get(key: number): Value | undefined {
    return this.values.get(key)
  }

  set(key: number, value: Value): void {
    this.values.set(key, value)
    this.cachedState = undefined
  }

  delete(key: number): void {
    if (this.values.delete(key)) this.cachedState = undefined
  }

  /** By ascending key. Returns the same array until something changes. */
  get state(): RecordsState<Value> {
    return (this.cachedState ??= sorted(this.values))
  }

  restore(state: RecordsState<Value>): void {
    if (state === this.cachedState || state.length + this.values.size === 0) return
    this.values.clear()
    for (const [key, value] of state) this.values.set(key, value)
    this.cachedState = state
  }
}

export type RecordsState<Value> = readonly (readonly [number, Value])[]

export const sorted = <Value>(entries: Iterable<readonly [number, Value]>): RecordsState<Value> =>
  [...entries].sort((a, b) => a[0] - b[0])
