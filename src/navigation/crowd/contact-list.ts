const FIRST_CAPACITY = 256

function doubled<Data extends Int32Array | Float32Array>(data: Data): Data {
  const grown = new (data.constructor as new (length: number) => Data)(2 * data.length)
  grown.set(data)
  return grown
}

/** The pairs of navigators that touch in one frame. */
export class ContactList {
  count = 0
  first = new Int32Array(FIRST_CAPACITY)
  second = new Int32Array(FIRST_CAPACITY)
  /** Their places in the solver's buffer. */
  firstParty = new Int32Array(FIRST_CAPACITY)
  secondParty = new Int32Array(FIRST_CAPACITY)
  /** 1 if one of them can move the other, but not the other way round. */
  isOneSided = new Int32Array(FIRST_CAPACITY)
  /** Of length 1, from the first to the second. */
  normalU = new Float32Array(FIRST_CAPACITY)
  normalV = new Float32Array(FIRST_CAPACITY)
  /** Between their centres along the normal: now, and the least that their steps may leave. */
  distance = new Float32Array(FIRST_CAPACITY)
  least = new Float32Array(FIRST_CAPACITY)
  /** How much of any shortfall the first makes up. The second does the rest. */
  share = new Float32Array(FIRST_CAPACITY)

  /** By entity id: the first of the contacts that it is the `first` of, plus one. They are added one after the other. */
  private readonly foundBy: Int32Array

  constructor(capacity: number) {
    this.foundBy = new Int32Array(capacity)
  }

  add(first: number, second: number): number {
    if (this.count === this.first.length) this.grow()
    this.first[this.count] = first
    this.second[this.count] = second
    this.foundBy[first] ||= this.count + 1
    return this.count++
  }

  has(first: number, second: number): boolean {
    for (let at = this.foundBy[first] - 1; at >= 0 && at < this.count && this.first[at] === first; at++)
      if (this.second[at] === second) return true
    return false
  }

  clear(): void {
    for (let at = 0; at < this.count; at++) this.foundBy[this.first[at]] = 0
    this.count = 0
  }

  private grow(): void {
    for (const name of ['first', 'second', 'firstParty', 'secondParty', 'isOneSided'] as const)
      this[name] = doubled(this[name])
    for (const name of ['normalU', 'normalV', 'distance', 'least', 'share'] as const) this[name] = doubled(this[name])
  }
}
