import type { TypedArray } from '../../src/engine/state/index.ts'

/** Numbers that are appended to a reused buffer. The first entry says where they end. */
export class Tape {
  private data: TypedArray
  private end = 1

  constructor(private readonly Type: new (length: number) => TypedArray) {
    this.data = new Type(8)
  }

  rewind(): void {
    this.end = 1
  }

  /** Returns the value's index. */
  push(value: number): number {
    if (this.end === this.data.length) {
      const grown = new this.Type(2 * this.end)
      grown.set(this.data)
      this.data = grown
    }
    this.data[this.end] = value
    return this.end++
  }

  /** Adds one to the number at a place. */
  count(place: number): void {
    this.data[place]++
  }

  /** A snapshot takes the spare room too, so that its copy need not change in size. */
  finish(isForSave: boolean): TypedArray {
    this.data[0] = this.end
    return isForSave ? this.data.subarray(0, this.end) : this.data
  }
}
