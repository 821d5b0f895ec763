// AssemblyScript gets a class with the same fields in place of this file. The build writes it.
import {
  BATCH,
  BLOCK,
  Body,
  Count,
  FINDS_AT_ONCE,
  Leaning,
  Measure,
  MEETINGS_AT_ONCE,
  MOST_CLASSES,
  MOST_NEIGHBOURS,
  MOST_ROWS,
  MOST_WAYS,
  Party,
  Sighted,
  SPANS_IN_BATCH,
  SPARE_CONTACTS,
  Tally,
  Trait,
} from './rows.ts'
import { Blow, Circle, Progress, Turning, Wish } from './scratch.ts'

export type Column = Float32Array | Float64Array | Int32Array | Uint8Array

export interface ColumnType<Made extends Column> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Made
  readonly BYTES_PER_ELEMENT: number
}

export type Allocate = <Made extends Column>(Type: ColumnType<Made>, length: number) => Made

/** All that the kernel reads and writes. */
export type Crowd = ReturnType<typeof createCrowd>

/**
 * Most lists are sized for the worst frame, and only their first pages are ever touched. `own` allocates for each
 * thread.
 */
export function createCrowd(capacity: number, shared: Allocate, own: Allocate) {
  const floats = (each = 1): Float32Array => shared<Float32Array>(Float32Array, capacity * each)
  const ints = (each = 1): Int32Array => shared<Int32Array>(Int32Array, capacity * each)
  const bytes = (): Uint8Array => shared<Uint8Array>(Uint8Array, capacity)
  const contacts = capacity * MOST_NEIGHBOURS + SPARE_CONTACTS
  const spans = SPANS_IN_BATCH + 2 * MOST_CLASSES * MOST_ROWS
  const finds = Math.max(capacity + FINDS_AT_ONCE, BLOCK * MOST_NEIGHBOURS) + 2 * MOST_NEIGHBOURS
  return {
    measures: shared<Float64Array>(Float64Array, Measure.Size),
    counts: shared<Int32Array>(Int32Array, Count.Size),
    tallies: shared<Int32Array>(Int32Array, Math.ceil(capacity / BLOCK) * Tally.Size),

    // The store's columns, which crowd/store.ts describes.
    placedU: floats(),
    placedV: floats(),
    placedHeight: floats(),
    wantedU: floats(),
    wantedV: floats(),
    heading: floats(),
    radius: floats(),
    mass: floats(),
    layers: ints(),
    ignoredLayers: ints(),
    acceleration: floats(),
    turnRate: floats(),
    isPushable: bytes(),
    flies: bytes(),
    quirk: bytes(),
    polygon: ints(),
    room: floats(),
    travel: bytes(),
    goalU: floats(),
    goalV: floats(),
    speed: floats(),
    stopDistance: floats(),
    plannedU: floats(),
    plannedV: floats(),
    nextCorner: bytes(),
    cornerCount: bytes(),
    aimU: floats(),
    aimV: floats(),
    bearing: floats(),
    directionU: floats(),
    directionV: floats(),
    coast: floats(),
    isDoubtful: bytes(),
    stance: ints(),
    sortedU: floats(),
    sortedV: floats(),
    neighbours: ints(MOST_NEIGHBOURS),
    sidestepU: floats(),
    sidestepV: floats(),
    quarry: ints(),
    blocker: ints(),
    heldUp: floats(),
    knockU: floats(),
    knockV: floats(),

    // The rest is derived from those, so none of it is saved.
    /** Entity ids, ascending. */
    navigators: ints(),
    bodies: floats(Body.Size),
    traits: floats(Trait.Size),
    work: bytes(),
    touch: bytes(),

    // Lists, with a part for each block.
    /** The navigators with `Work.All`. */
    active: ints(),
    /** The navigators that began the step with `Work.Contacts`. */
    jostling: ints(),
    lookers: ints(),
    deferred: ints(),
    sighted: ints(Sighted.Size),
    leanings: floats(Leaning.Size),

    // Contacts.
    /** Entity ids, and in the solver their rows in `parties`. */
    first: shared<Int32Array>(Int32Array, contacts),
    second: shared<Int32Array>(Int32Array, contacts),
    flags: shared<Int32Array>(Int32Array, contacts),
    /** A unit vector from the first body to the second. */
    normalU: shared<Float32Array>(Float32Array, contacts),
    normalV: shared<Float32Array>(Float32Array, contacts),
    /** How far their steps may close along the normal. Negative if they must separate. */
    slack: shared<Float32Array>(Float32Array, contacts),
    /** The share of any correction that the first body makes. The second makes the rest. */
    share: shared<Float32Array>(Float32Array, contacts),
    /** By entity id: the index of the first contact that it got from the grid, plus one. */
    foundBy: ints(),
    parties: floats(Party.Size),
    partyIds: shared<Int32Array>(Int32Array, capacity + 1),
    /** By entity id: its row in `parties`, plus one. */
    partyOf: ints(),

    // The grid.
    /** These two are by index in `navigators`. */
    classOf: bytes(),
    cellOf: ints(),
    sorted: ints(),
    /** By cell: the index of its first body in `sorted`. Rounding to a power of two at most doubles a class's table. */
    firstIn: shared<Int32Array>(Int32Array, 4 * capacity + MOST_CLASSES * (512 + (capacity >> 1)) + 1),
    // By size class.
    widest: shared<Float64Array>(Float64Array, MOST_CLASSES),
    cellsPerUnit: shared<Float64Array>(Float64Array, MOST_CLASSES),
    firstCell: shared<Int32Array>(Int32Array, MOST_CLASSES),
    cellMask: shared<Int32Array>(Int32Array, MOST_CLASSES),
    rowShift: shared<Int32Array>(Int32Array, MOST_CLASSES),

    // By direction tried. Only the game's thread uses these.
    wayCosines: shared<Float32Array>(Float32Array, MOST_WAYS),
    waySines: shared<Float32Array>(Float32Array, MOST_WAYS),
    freeWays: shared<Float32Array>(Float32Array, MOST_WAYS),

    /** Ranges of the grid that are to be read, and the query that each belongs to. */
    spanFirst: own<Int32Array>(Int32Array, spans),
    spanEnd: own<Int32Array>(Int32Array, spans),
    spanOwner: own<Int32Array>(Int32Array, spans),
    spanPick: own<Int32Array>(Int32Array, spans),
    /** Bodies that may be near, the query that found each, and a sieve's verdict on the pair. */
    found: own<Int32Array>(Int32Array, finds),
    owners: own<Int32Array>(Int32Array, finds),
    verdicts: own<Int32Array>(Int32Array, finds),
    /** Two rows of eight floats for each looker of a batch. */
    gazes: own<Float32Array>(Float32Array, BATCH * 16),
    /** A row for each pair of looker and body that is being judged. */
    meetings: own<Float32Array>(Float32Array, MEETINGS_AT_ONCE * 8),
    /** Stores the sums of `peek`, so that the compiler keeps those reads. */
    sink: own<Int32Array>(Int32Array, 1),
    /** The circle that the grid is asked about. */
    area: new Circle(),
    wish: new Wish(),
    turning: new Turning(),
    progress: new Progress(),
    blow: new Blow(),
  }
}
