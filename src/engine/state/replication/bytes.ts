import { refuseMalformed } from './replication-error.ts'

// Fixed sizes are little-endian. A `uint` takes seven bits in each byte, the low ones first.

const LONGEST_UINT = 5

/** Makes small numbers of either sign into small unsigned ones. */
export const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1)

/** Writes into a buffer that grows, and is used again for each message. */
export class ByteWriter {
  bytes = new Uint8Array(256)
  length = 0
  private view = new DataView(this.bytes.buffer)

  byte(value: number): void {
    const at = this.claim(1)
    this.bytes[at] = value
  }

  word(value: number): void {
    const at = this.claim(4)
    this.view.setUint32(at, value, true)
  }

  f32(value: number): void {
    const at = this.claim(4)
    this.view.setFloat32(at, value, true)
  }

  f64(value: number): void {
    const at = this.claim(8)
    this.view.setFloat64(at, value, true)
  }

  uint(value: number): void {
    for (; value > 0x7f; value >>>= 7) this.byte(value | 0x80)
    this.byte(value)
  }

  /** By code units, which are as short as UTF-8 for nearly all text, and which carry any string unchanged. */
  text(text: string): void {
    this.uint(text.length)
    for (let index = 0; index < text.length; index++) this.uint(text.charCodeAt(index))
  }

  /** May replace `bytes` and `view`, so read them afterwards. */
  private claim(size: number): number {
    if (this.length + size > this.bytes.length) {
      const grown = new Uint8Array(this.bytes.length * 2)
      grown.set(this.bytes)
      this.bytes = grown
      this.view = new DataView(grown.buffer)
    }
    return (this.length += size) - size
  }
}

/** Reads bytes that may hold anything. It never goes past their end, and allocates only for what it has read. */
export class ByteReader {
  private readonly view: DataView
  private offset = 0

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.view = new DataView(buffer, byteOffset, byteLength)
  }

  get isAtEnd(): boolean {
    return this.offset === this.view.byteLength
  }

  byte(): number {
    return this.view.getUint8(this.take(1))
  }

  word(): number {
    return this.view.getUint32(this.take(4), true)
  }

  f32(): number {
    return this.view.getFloat32(this.take(4), true)
  }

  f64(): number {
    return this.view.getFloat64(this.take(8), true)
  }

  uint(most = 0xffffffff): number {
    for (let place = 0, weight = 1, value = 0; place < LONGEST_UINT; place++, weight *= 0x80) {
      const byte = this.byte()
      value += (byte & 0x7f) * weight
      if (byte < 0x80) return value <= most ? value : refuseMalformed(`it has ${value} where at most ${most} fits`)
    }
    return refuseMalformed('a number in it is too long')
  }

  text(): string {
    let text = ''
    for (let left = this.uint(); left > 0; left--) text += String.fromCharCode(this.uint(0xffff))
    return text
  }

  private take(size: number): number {
    if (this.offset + size > this.view.byteLength) refuseMalformed('it ends too soon')
    return (this.offset += size) - size
  }
}
