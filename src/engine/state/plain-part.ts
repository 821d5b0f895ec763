import { quote } from '../base/wording.ts'
import { checkIndexed } from '../runtime/blackboard/check-indexed.ts'
import type { EntityIds } from '../runtime/blackboard/entity-ids.ts'
import { AliasSplitter } from './aliases.ts'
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
  type FieldKind,
  type Owner,
} from './fields.ts'
import { Hash } from '../base/hash.ts'
import { hashRows } from './packed/hash-rows.ts'
import { unpacked } from './packed/compact-array.ts'
import { Stage, type Arrival, type Gaps, type KeptState, type Part, type PartState } from './parts.ts'
import { isTypedArray, type TypedArray } from './typed-array.ts'

/** What a state's `extra` holds. */
interface Layout {
  fields: readonly Field[]
  /** If set, fields that are not listed are left alone. Otherwise they are removed. */
  isPartial?: true
}

const isArrayKind = (kind: FieldKind | undefined): boolean => kind === 'typed' || kind === 'list'

const nameOf = ({ path }: Field): string => (path.length > 1 ? path.slice(1) : path).join('.')

/** The numbers that `include` holds under one name. They are looked up each time, since the game may replace anything. */
export class PlainPart implements Part {
  readonly stage = Stage.Arrays
  private state!: { names: string[]; arrays: TypedArray[]; extra: Layout }
  /** The objects that hold the fields, each with its count of keys. */
  private owners: [path: readonly string[], keys: number][] = []
  private pathHashes: number[] = []
  private readonly aliases = new AliasSplitter()

  constructor(
    private readonly include: object,
    private readonly name: string,
    private readonly ids: EntityIds,
  ) {
    this.survey()
  }

  gather(): PartState {
    if (!this.isAsSurveyed()) this.survey()
    const { arrays, extra } = this.state
    if (this.ids.versionBits) this.checkLists()
    for (let at = 0; at < extra.fields.length; at++) arrays[at] = readField(this.include, extra.fields[at], arrays[at])
    return this.state
  }

  canPack(at: number): boolean {
    return isArrayKind(this.state.extra.fields[at].kind)
  }

  hash(): number {
    const { arrays } = this.gather()
    // A sum, since the order of an object's keys must not matter.
    return this.state.extra.fields.reduce((sum, { kind }, at) => {
      const hash = hashRows(new Hash().word(this.pathHashes[at]), arrays[at])
      return (sum + hash.word(kind === 'list' ? arrays[at].length : -1).value) | 0
    }, 0)
  }

  /**
   * A number or a list that was added during play is added again. A typed array that the game lacks has probably been
   * removed from it.
   */
  adapt(saved: PartState, { missing, lost }: Gaps): PartState {
    const live = this.gather().names
    const fields = (saved.extra as Layout | undefined)?.fields ?? this.guessFields(saved)
    const places = [...fields.keys()].filter((at) => {
      const isLost = fields[at].kind === 'typed' && valueAt(this.include, fields[at].path) === undefined
      if (isLost) lost.push(fields[at].path.join('.'))
      return !isLost
    })
    const names = new Set(saved.names)
    for (const [at, { path, kind }] of this.state.extra.fields.entries())
      if (!names.has(live[at]) && kind !== 'record') missing.push(path.join('.'))
    return {
      names: places.map((at) => saved.names[at]),
      arrays: places.map((at) => saved.arrays[at]),
      extra: { fields: places.map((at) => fields[at]), isPartial: true } satisfies Layout,
    }
  }

  check({ arrays, extra }: KeptState, { entityMap }: Arrival): void {
    const { fields, isPartial } = extra as Layout
    for (let at = 0; at < fields.length; at++) {
      const { path, kind } = fields[at]
      const value = valueAt(this.include, path)
      if (entityMap && isArrayKind(kind))
        throw new TypeError(`${quote(this.name)} is put back index for index, so it cannot go with "entityMap".`)
      if (isPartial) this.checkKind(fields[at])
      if (Array.isArray(value) ? Object.isFrozen(value) : !isTypedArray(value))
        this.checkWritable(fields[at], unpacked(arrays[at]))
      if (!isTypedArray(value) || !isArrayKind(kind)) continue
      if (arrays[at].length > value.length) {
        throw new RangeError(
          `${quote(path.join('.'))} has ${value.length} entries, too few for the ${arrays[at].length} that were saved.`,
        )
      }
      checkNumbersFit(arrays[at], value, path)
    }
  }

  apply({ arrays, extra }: KeptState): boolean {
    const { fields, isPartial } = extra as Layout
    this.aliases.split(this.include, fields, arrays)
    if (!isPartial && (extra !== this.state.extra || !this.isAsSurveyed())) this.removeAllBut(fields)
    for (let at = 0; at < fields.length; at++) writeField(this.include, fields[at], arrays[at])
    return false
  }

  /** The game's arrays and numbers that a state fills. */
  valuesFor({ extra }: PartState): unknown[] {
    return (extra as Layout).fields.map(({ path }) => valueAt(this.include, path))
  }

  private checkLists(): void {
    for (const { path, kind } of this.state.extra.fields)
      if (kind === 'list') checkIndexed(this.ids, path.join('.'), valueAt(this.include, path))
  }

  private survey(): void {
    const owners: typeof this.owners = []
    const fields = fieldsAt(this.include, [this.name], (path) =>
      owners.push([path, countKeys(valueAt(this.include, path) as Owner)]),
    )
    this.owners = owners
    this.pathHashes = fields.map(({ path }) => new Hash().text(JSON.stringify(path)).value)
    this.state = { names: fields.map(nameOf), arrays: [], extra: { fields } }
  }

  private isAsSurveyed(): boolean {
    const { include, owners } = this
    const { fields } = this.state.extra
    for (let at = 0; at < owners.length; at++) {
      const owner = valueAt(include, owners[at][0])
      if (!isOwner(owner) || countKeys(owner) !== owners[at][1]) return false
    }
    for (let at = 0; at < fields.length; at++)
      if (kindOf(valueAt(include, fields[at].path)) !== fields[at].kind) return false
    return true
  }

  /** A save of version 1 has only names. There a lone number is an array of one float. */
  private guessFields({ names, arrays }: PartState): Field[] {
    const live = new Map(this.state.extra.fields.map((field) => [nameOf(field), field]))
    return names.map((name, at) => {
      const { path = [this.name, ...name.split('.')], kind } = live.get(name) ?? {}
      const isFloats = arrays[at] instanceof Float64Array
      if (isFloats && arrays[at].length === 1 && !isArrayKind(kind)) return { path, kind: 'number' }
      return { path, kind: isFloats && kind ? 'list' : 'typed' }
    })
  }

  /** A later version of the game may have something else under a saved name. */
  private checkKind({ path, kind }: Field): void {
    for (let length = 1; length <= path.length; length++) {
      const value = valueAt(this.include, path, length)
      const wanted = length < path.length ? 'record' : kind
      const fits =
        wanted === 'record'
          ? isOwner(value)
          : wanted === 'number'
            ? typeof value === 'number'
            : isArrayKind(kindOf(value))
      if (fits || value === undefined) continue
      const saved = wanted === 'record' ? 'an object' : wanted === 'number' ? 'a number' : 'an array'
      throw new TypeError(
        `${quote(path.slice(0, length).join('.'))} is ${saved} in the save, but ${quote(value)} here.`,
      )
    }
  }

  private checkWritable({ path, kind }: Field, values: TypedArray): void {
    const value = valueAt(this.include, path)
    let length = path.length - 1
    while (!isOwner(valueAt(this.include, path, length))) length--
    const owner = valueAt(this.include, path, length)
    const isSame = Array.isArray(value)
      ? value.length === values.length && value.every((each, row) => Object.is(each, values[row]))
      : kind === 'record'
        ? isOwner(value)
        : Object.is(value, values[0])
    const isLocked = value === undefined ? !Object.isExtensible(owner) : Array.isArray(value) || Object.isFrozen(owner)
    if (isLocked && !isSame) throw new TypeError(`${quote(path.join('.'))} cannot be put back, since it is frozen.`)
  }

  private removeAllBut(fields: readonly Field[]): void {
    const kept = new Set(fields.flatMap(({ path }) => path.map((_, depth) => JSON.stringify(path.slice(0, depth + 1)))))
    const prune = (owner: unknown, path: readonly string[]): void => {
      for (const key of isOwner(owner) ? Object.keys(owner) : []) {
        if (kept.has(JSON.stringify([...path, key]))) prune((owner as Owner)[key], [...path, key])
        else Reflect.deleteProperty(owner as Owner, key)
      }
    }
    prune(valueAt(this.include, [this.name]), [this.name])
  }
}
