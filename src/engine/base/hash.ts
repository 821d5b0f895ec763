/** The lowbias32 integer hash: each input bit changes each output bit about half the time. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d)
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b)
  return value ^ (value >>> 16)
}

const END_OF_ROWS = -1

const FLOAT = new Float64Array(1)
const HALVES = new Int32Array(FLOAT.buffer)

/** A 32-bit hash that takes a word at a time. It detects accidental differences, and is not cryptographic. */
export class Hash {
  private state = 0x811c9dc5 | 0

  get value(): number {
    return mix(this.state) >>> 0
  }

  /** Each step can be undone, so one changed word always changes the result. */
  word(word: number): this {
    const product = Math.imul(this.state ^ word, 0x9e3779b1)
    this.state = product ^ (product >>> 15)
    return this
  }

  number(value: number): this {
    // A NaN can have many bit patterns.
    if (Number.isNaN(value)) return this.word(-2)
    FLOAT[0] = value
    return this.word(HALVES[0]).word(HALVES[1])
  }

  text(text: string): this {
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index))
    return this.word(text.length)
  }

  any(value: number | string | undefined): this {
    if (typeof value === 'number') return this.number(value)
    return typeof value === 'string' ? this.text(value) : this
  }

  /** Rows that hold `blank` count for nothing, so an array's spare room does not show. */
  rows(data: ArrayLike<number | string | undefined>, count: number, blank: unknown = 0): this {
    for (let row = 0; row < count; row++) if (!Object.is(data[row], blank)) this.word(row).any(data[row])
    return this.word(END_OF_ROWS)
  }
}
