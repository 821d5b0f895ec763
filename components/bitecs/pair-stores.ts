import { entityExists, Wildcard } from 'bitecs'
import { quote, Hash } from '../../src/engine/base/index.ts'
import { checkIndexed } from '../../src/engine/runtime/index.ts'
import {
  checkNumbersFit,
  countKeys,
  fieldsAt,
  isOwner,
  kindOf,
  readField,
  valueAt,
  writeField,
  type Field,
  isTypedArray,
  type TypedArray,
} from '../../src/engine/state/index.ts'
import { hasEntity, idsOf, pairsOf, storeMakerOf, type Relation } from './adapter.ts'
import { Tape } from './tape.ts'

// Saves hold a tape for each field. For each target: its id, the array's length or LONE, a count of entries, and for
// each entry its index and value. Zeros of typed arrays and holes of plain ones are left out, as most are.

const HEAD = 3
const LONE = -1

const endOf = (data: TypedArray, at: number): number => at + HEAD + 2 * data[at + 2]

/** The values in a relation's stores. bitECS makes one for each target, and keeps it when the pairs have gone. */
export class PairStores {
  /** One for each field. */
  readonly names: readonly string[]
  private readonly fields: readonly Field[]
  /** The objects that hold the fields, each with its count of keys. */
  private readonly owners: [path: readonly string[], keys: number][] = []
  private readonly tapes: readonly Tape[]
  /** Paths begin with the relation's name, so that errors do too. `rootOf` puts one store here under that name. */
  private readonly root: Record<string, object> = {}

  constructor(
    private readonly world: object,
    private readonly relation: Relation,
    private readonly name: string,
  ) {
    // bitECS makes a store for the wildcard too, which shows what they all look like.
    const root = this.rootOf(relation(Wildcard as never))
    const noteOwner = (path: readonly string[]): void =>
      void this.owners.push([path, countKeys(valueAt(root, path) as Record<string, unknown>)])
    const fields = fieldsAt(root, [name], noteOwner)
    for (const { path, kind } of fields) if (kind === 'record') noteOwner(path)
    this.fields = fields.filter(({ kind }) => kind !== 'record')
    this.names = this.fields.map(({ path }) => path.join('.'))
    this.tapes = this.fields.map(() => new Tape(Float64Array))
  }

  gather(arrays: TypedArray[], first: number, isForSave: boolean): void {
    const { fields, tapes } = this
    const ids = idsOf(this.world)
    for (const tape of tapes) tape.rewind()
    for (const [target, store] of pairsOf(this.relation)) {
      if (!this.isOurs(target)) continue
      this.checkShape(target, store)
      const root = this.rootOf(store)
      for (let at = 0; at < fields.length; at++) {
        checkIndexed(ids, this.names[at], valueAt(root, fields[at].path))
        record(tapes[at], target, root, fields[at])
      }
    }
    for (let at = 0; at < tapes.length; at++) arrays[first + at] = tapes[at].finish(isForSave)
  }

  /** Hashes only the stores in use, since bitECS makes a store for any target that it is asked about. */
  hash(isInUse: (store: object) => boolean): number {
    const arrays: TypedArray[] = []
    this.gather(arrays, 0, false)
    let sum = 0
    for (const [field, data] of arrays.entries()) {
      for (let at = 1; at < data[0]; at = endOf(data, at)) {
        if (!isInUse(this.relation(data[at] as never))) continue
        const hash = new Hash().text(this.names[field]).word(data[at])
        for (let entry = at + HEAD; entry < endOf(data, at); entry++) hash.number(data[entry])
        sum = (sum + hash.value) | 0
      }
    }
    return sum
  }

  check(field: number, data: TypedArray): void {
    const { path } = this.fields[field]
    for (let at = 1; at < data[0]; at = endOf(data, at)) {
      const store = this.relation(data[at] as never)
      this.checkShape(data[at], store)
      const value = valueAt(this.rootOf(store), path)
      const what = (): string => `${quote(this.names[field])} of target ${data[at]}`
      if ((data[at + 1] === LONE) !== (typeof value === 'number'))
        throw new TypeError(`${what()} was saved as ${data[at + 1] === LONE ? 'a number' : 'an array'}, but is none.`)
      if (Array.isArray(value) && Object.isFrozen(value))
        throw new TypeError(`${what()} cannot be put back, since it is frozen.`)
      if (!isTypedArray(value)) continue
      const end = endOf(data, at)
      if (end > at + HEAD && data[end - 2] >= value.length)
        throw new RangeError(`${what()} has ${value.length} entries, too few for the index ${data[end - 2]}.`)
      if (fitsAll(data, at + HEAD, end, value)) continue
      const saved = new Float64Array(value.length)
      for (let entry = at + HEAD; entry < end; entry += 2) saved[data[entry]] = data[entry + 1]
      checkNumbersFit(saved, value, path)
    }
  }

  restore(field: number, data: TypedArray): void {
    const { relation } = this
    const { path, kind } = this.fields[field]
    const saved = new Set<number>()
    for (let at = 1; at < data[0]; at = endOf(data, at)) {
      saved.add(data[at])
      if (!this.isOurs(data[at])) continue
      const root = this.rootOf(relation(data[at] as never))
      if (kind === 'number') {
        writeField(root, this.fields[field], data.subarray(at + HEAD + 1))
        continue
      }
      const values = valueAt(root, path) as number[] | TypedArray
      if (Array.isArray(values)) {
        values.length = 0
        values.length = data[at + 1]
      } else values.fill(0)
      for (let entry = at + HEAD; entry < endOf(data, at); entry += 2) values[data[entry]] = data[entry + 1]
    }
    // A store that was made after the save is reset.
    for (const [target, store] of pairsOf(relation)) {
      if (!this.isOurs(target) || saved.has(target)) continue
      const fresh = readField(this.rootOf(storeMakerOf(relation)!(target)), this.fields[field], undefined)
      const old = valueAt(this.rootOf(store), path)
      writeField(this.root, this.fields[field], isTypedArray(old) ? fresh.subarray(0, old.length) : fresh)
    }
  }

  /** True for any id except those in use by another world with the same entity index. */
  private isOurs(target: unknown): target is number {
    return typeof target === 'number' && (hasEntity(this.world, target) || !entityExists(this.world, target))
  }

  private rootOf(store: object): object {
    this.root[this.name] = store
    return this.root
  }

  private checkShape(target: number, store: object): void {
    const root = this.rootOf(store)
    for (const [path, keys] of this.owners) {
      const owner = valueAt(root, path)
      if (!isOwner(owner) || countKeys(owner) !== keys) refuseShape(path, target)
    }
    for (const { path, kind } of this.fields) if (kindOf(valueAt(root, path)) !== kind) refuseShape(path, target)
  }
}

function refuseShape(path: readonly string[], target: number): never {
  throw new TypeError(
    `${quote(path.join('.'))} of target ${target} is not as the relation's store function makes it. ` +
      'entityState covers stores that keep their fields, and hold only numbers.',
  )
}

/** Whether the array can hold each of these entries exactly. The array is left unchanged. */
function fitsAll(data: TypedArray, from: number, end: number, array: TypedArray): boolean {
  for (let entry = from; entry < end; entry += 2) {
    const was = array[0]
    array[0] = data[entry + 1]
    const fits = Object.is(array[0], data[entry + 1])
    array[0] = was
    if (!fits) return false
  }
  return true
}

function record(tape: Tape, target: number, root: object, { path, kind }: Field): void {
  const value = valueAt(root, path)
  const values = (kind === 'number' ? [value] : value) as ArrayLike<unknown>
  const blank = kind === 'typed' ? 0 : undefined
  tape.push(target)
  tape.push(kind === 'number' ? LONE : values.length)
  const counter = tape.push(0)
  for (let row = 0; row < values.length; row++) {
    const each = values[row]
    if (Object.is(each, blank)) continue
    if (typeof each !== 'number') {
      throw new TypeError(
        `Only numbers can be included, but ${quote(`${path.join('.')}[${row}]`)} of target ${target} is ${quote(each)}.`,
      )
    }
    tape.count(counter)
    tape.push(row)
    tape.push(each)
  }
}
