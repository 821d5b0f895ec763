import { addEntity, createWorld } from 'bitecs'
import {
  addBehavior,
  createBehaviorSystem,
  createSnapshot,
  entityState,
  hashState,
  loadBehaviors,
  saveBehaviors,
} from 'hordetree'
import { expect, test } from 'vitest'
import { Hash } from '../../src/engine/base/index.ts'
import { ChangeKeeper, hashRows, unpacked, wholeSizeOf } from '../../src/engine/state/index.ts'
import { PackedArray } from '../../src/engine/state/packed/packed-array.ts'
import { ARRAY_TYPES } from '../../src/engine/state/typed-array.ts'
import { createRandom } from '../../src/game/random.ts'
import { chase } from '../support/chase.ts'

const TYPES = Object.values(ARRAY_TYPES)
const VALUES = [0, 0, 0, -0, 1, -1, 0.1, NaN, Infinity, -Infinity, 5e-324, -5e-324, 2 ** 31, 255]

const bitsOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength).toString('hex')

function dice(seed) {
  const random = createRandom(seed)
  const below = (limit) => Math.floor(random() * limit)
  const pick = (list) => list[below(list.length)]
  /** A view into the middle of a buffer whose other bytes are 7. */
  function view(Type, length) {
    const buffer = new (pick([ArrayBuffer, SharedArrayBuffer]))((length + 16) * Type.BYTES_PER_ELEMENT)
    new Uint8Array(buffer).fill(7)
    return new Type(buffer, pick([0, 8, 8, 8, 1, 2]) * Type.BYTES_PER_ELEMENT, length)
  }
  function scribble(array) {
    const share = pick([0, 0.01, 0.1, 0.4, 1])
    array.fill(pick(VALUES))
    for (let row = 0; row < array.length; row++) if (random() < share) array[row] = pick([pick(VALUES), below(1e6)])
    return array.fill(pick(VALUES), pick([array.length, below(array.length)]))
  }
  return { below, pick, view, scribble }
}

function emptyWorld() {
  const world = createWorld()
  createBehaviorSystem(world)
  return world
}

test('any array comes back bit for bit, whatever was packed before, and its neighbours in a buffer stay', () => {
  const { below, pick, view, scribble } = dice(1)
  const packed = new PackedArray()
  for (let round = 0, source; round < 1500; round++) {
    if (round % 4 === 0) source = view(pick(TYPES), below(pick([20, 300, 1500])))
    const length = pick([source.length, below(source.length)])
    const expected = bitsOf(scribble(source).subarray(0, length))
    packed.pack(source, length)
    const target = view(source.constructor, pick([source.length, source.length + below(50), packed.length]))
    const saved = PackedArray.fromSaved(packed.toSaved())
    for (const back of [packed.unpackInto(target), packed.unpack(), saved.unpack()])
      expect(bitsOf(back.subarray(0, length))).toBe(expected)
    const around = new Uint8Array(target.buffer).fill(7, target.byteOffset, target.byteOffset + target.byteLength)
    expect(around.every((byte) => byte === 7)).toBe(true)
  }
})

test('an array has one hash, wherever it lies and whatever room it has to spare, and any change of a value shows', () => {
  const { below, pick, view, scribble } = dice(2)
  const hashOf = (array) => hashRows(new Hash(), array).value
  for (let round = 0; round < 1500; round++) {
    const source = scribble(view(pick(TYPES), 1 + below(pick([20, 300]))))
    const roomy = view(source.constructor, source.length + below(50)).fill(0)
    roomy.set(source)
    expect(hashOf(roomy)).toBe(hashOf(source))
    const [row, other] = [below(source.length), below(source.length)]
    if (round % 2) roomy[row] = pick(VALUES)
    else [roomy[row], roomy[other]] = [source[other], source[row]]
    expect(hashOf(roomy) === hashOf(source)).toBe(Object.is(roomy[row], source[row]))
  }
})

test.each([Float32Array, Float64Array])('every NaN in a %o has the same hash', (Type) => {
  const withNaN = (...bytes) => {
    const array = new Type(40).fill(1)
    for (const row of [3, 39])
      new Uint8Array(array.buffer, row * Type.BYTES_PER_ELEMENT).set(bytes.slice(-Type.BYTES_PER_ELEMENT))
    expect(array[3]).toBeNaN()
    return hashRows(new Hash(), array).value
  }
  expect(withNaN(0, 0, 0, 0, 0, 0, 0xf8, 0x7f)).toBe(withNaN(1, 2, 3, 4, 5, 6, 0xff, 0xff))
})

test('arrays that are kept as changes come back bit for bit, and take little room', () => {
  const { below, pick, view, scribble } = dice(3)
  const keeper = new ChangeKeeper()
  for (let round = 0; round < 60; round++) {
    const live = scribble(new (pick(TYPES))(below(pick([20, 300, 3000]))))
    const history = []
    for (let turn = 0; turn < 80; turn++) {
      if (below(30) === 0) scribble(live)
      for (let count = below(3); count > 0; count--) live[below(live.length)] = pick(VALUES)
      const now = live.slice()
      if (below(2)) keeper.beginRound()
      history.push({ now, kept: keeper.keep(now, history.at(-1)?.now, history.at(-1)?.kept) })
    }
    for (const { now, kept } of history) {
      expect(bitsOf(unpacked(kept))).toBe(bitsOf(now))
      const target = kept.unpackInto?.(view(now.constructor, now.length + below(20))) ?? kept
      expect(bitsOf(target.subarray(0, now.length))).toBe(bitsOf(now))
    }
  }
  const then = Float32Array.from({ length: 10_000 }, (_, row) => row)
  const first = keeper.keep(then)
  const second = keeper.keep(then.with(77, -1), then, first)
  expect([keeper.keep(then.slice(), then, first) === first, second.byteLength]).toEqual([true, 8])
  expect(keeper.keep(then.slice())).toBe(first)
  expect(wholeSizeOf(second)).toBe(first.byteLength + 8)
})

test('the form that saves hold keeps its meaning', () => {
  const unpack = (saved) => [...PackedArray.fromSaved(saved).unpack()]
  const list = { usual: [5, 5], data: Int32Array.of(0b10, 6, 0x100 | 0b1000_0001, 7, 8) }
  expect(unpack({ ...list, length: 25, run: [16, 24, -1, -1], rest: Int32Array.of(9) }).join(' ')).toBe(
    '5 6 5 5 5 5 5 5 7 5 5 5 5 5 5 8 -1 -1 -1 -1 -1 -1 -1 -1 9',
  )
  const data = new Int32Array(Float64Array.of(1, 2, 3, 4).buffer)
  expect(unpack({ data, length: 8, run: [8, 16, 0, 0x3fe00000], rest: new Float64Array(0) }).join(' ')).toBe(
    '1 2 3 4 0.5 0.5 0.5 0.5',
  )
})

test('snapshots and saves bring back typed and plain arrays of any content', () => {
  const { pick, view, scribble } = dice(2)
  const world = emptyWorld()
  const Data = Object.fromEntries(TYPES.map((Type) => [Type.name, view(Type, 701)]))
  Data.buffer = Buffer.alloc(701)
  Data.plain = Array.from({ length: 701 }, () => 0)
  const options = { include: { Data } }
  const contents = () => Object.values(Data).map((data) => Array.from(data))
  const ring = Array.from({ length: 3 }, () => ({ snapshot: createSnapshot(world, options), held: contents() }))
  for (let round = 0; round < 12; round++) {
    Object.values(Data).forEach(scribble)
    const kept = Object.assign(pick(ring), { held: contents() })
    kept.snapshot.capture()
    const [bytes, hash] = [saveBehaviors(world, options), hashState(world, options)]
    const { snapshot, held } = pick(ring)
    Object.values(Data).forEach(scribble)
    snapshot.restore()
    expect(contents()).toEqual(held)
    loadBehaviors(world, bytes, options)
    expect([contents(), hashState(world, options)]).toEqual([kept.held, hash])
  }
})

test('a large array may since have become longer, of another type, plain, or gone', () => {
  const world = emptyWorld()
  const values = Array.from({ length: 200 }, (_, row) => (row % 50 ? 3 : 300))
  const Data = { x: Int32Array.from(values), y: new Int32Array(200) }
  const snapshot = createSnapshot(world, { include: { Data } })
  for (const x of [new Int32Array(200), new Float64Array(200), [], undefined]) {
    Data.x = x
    snapshot.restore()
    expect([...Data.x]).toEqual(values)
  }
  Data.x = new Int32Array(300).fill(1)
  snapshot.restore()
  expect([...Data.x]).toEqual([...values, ...new Int32Array(100)])
  Data.x = new Uint8Array(200)
  expect(() => snapshot.restore()).toThrow('cannot hold the 300')
  Data.x = Data.y
  snapshot.restore()
  expect([[...Data.x], Data.y.some(Boolean)]).toEqual([values, false])
})

test('a snapshot takes room for what differs, and gives it back', () => {
  const x = new Float32Array(100_000).fill(2.5)
  const snapshot = createSnapshot(emptyWorld(), { include: { x } })
  const sizeWith = (every) => {
    for (let row = 0; row < x.length; row++) x[row] = row % every ? 2.5 : row
    snapshot.capture()
    return snapshot.byteLength
  }
  expect(sizeWith(100)).toBeLessThan(25_000)
  expect(sizeWith(1)).toBeGreaterThanOrEqual(400_000)
  expect(sizeWith(1)).toBeLessThan(401_000)
  expect(sizeWith(100)).toBeLessThan(25_000)
})

test('agents added after a restore find nothing in their rows of those who were undone', () => {
  const [rolled, straight] = [chase(), chase()]
  const spawn = ({ world, tree }, count) => {
    for (let each = 0; each < count; each++) addBehavior(world, addEntity(world), tree)
  }
  for (const game of [rolled, straight]) spawn(game, 70)
  const snapshot = createSnapshot(rolled.world, { include: { entities: entityState() } })
  spawn(rolled, 200)
  rolled.tick()
  snapshot.restore()
  for (const game of [rolled, straight]) {
    spawn(game, 100)
    game.tick()
  }
  expect(hashState(rolled.world)).toBe(hashState(straight.world))
})
