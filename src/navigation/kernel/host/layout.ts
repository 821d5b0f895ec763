import { createCrowd, type Allocate, type Crowd } from '../crowd.ts'

const CACHE_LINE = 64

/** The kernel's own constants lie below this. */
const FIRST_BYTE = 4096

/**
 * SIMD code may run a little past an array's end, hence the spare cache lines. The number of lines is odd, so that one
 * entity's entries in arrays of a round length do not compete for one cache set.
 */
const roomFor = (bytes: number): number => ((Math.ceil(bytes / CACHE_LINE) + 2) | 1) * CACHE_LINE

/** Hands out arrays one after the other. Without a buffer it only counts. */
class Region {
  constructor(
    public end: number,
    private readonly buffer?: ArrayBufferLike,
  ) {}

  take(bytes: number): number {
    return (this.end += roomFor(bytes)) - roomFor(bytes)
  }

  readonly allocate: Allocate = (Type, length) => {
    const first = this.take(length * Type.BYTES_PER_ELEMENT)
    return this.buffer ? new Type(this.buffer, first, length) : new Type(new ArrayBuffer(0), 0, 0)
  }
}

/** The addresses of a crowd's fields, by name, which the WebAssembly kernel imports. */
export type Addresses = Record<string, number>

const addressesOf = (crowd: Crowd, own: Region): Addresses =>
  Object.fromEntries(
    Object.entries(crowd).map(([name, field]) => [
      name,
      ArrayBuffer.isView(field) ? field.byteOffset : own.take(8 * Object.keys(field).length),
    ]),
  )

/** Where a crowd's arrays go in WebAssembly's memory: first those that all threads share, and then each thread's own. */
export class Layout {
  readonly bytes: number
  private readonly sharedEnd: number

  constructor(
    private readonly capacity: number,
    private readonly threads: number,
  ) {
    const [shared, own] = [new Region(FIRST_BYTE), new Region(0)]
    addressesOf(createCrowd(capacity, shared.allocate, own.allocate), own)
    this.sharedEnd = shared.end
    this.bytes = shared.end + threads * own.end
  }

  /** Returns the crowd as the game's thread sees it, and its addresses for each thread. */
  place(buffer: ArrayBufferLike): { crowd: Crowd; addresses: Addresses[] } {
    const own = new Region(this.sharedEnd, buffer)
    const views = Array.from({ length: this.threads }, () => {
      const crowd = createCrowd(this.capacity, new Region(FIRST_BYTE, buffer).allocate, own.allocate)
      return { crowd, address: addressesOf(crowd, own) }
    })
    return { crowd: views[0].crowd, addresses: views.map(({ address }) => address) }
  }
}
