import { isRecord } from '../format/json.ts'
import { checkOptions } from '../format/options.ts'
import { quote } from '../format/wording.ts'
import { packList, unpackList } from './plain-list.ts'

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array

export type EntityMap = ReadonlyMap<number, number>

/** What a part held at some time. `extra` is JSON that is never changed, so a snapshot only has to point at it. */
export interface PartState {
  arrays: readonly TypedArray[]
  extra: unknown
}

/** Parts are put back in this order, since observers of entities read the game's arrays. */
export const enum Stage {
  Arrays,
  Entities,
  Rest,
}

/** Some state beside the engine's that is saved, hashed and rolled back with it. */
export interface Part {
  readonly stage: Stage
  /** One for each array. */
  readonly names: readonly string[]
  /** The live arrays, which the caller only reads. */
  gather(): PartState
  /** Throws if a saved state does not fit. */
  check(state: PartState, entityMap: EntityMap | undefined): void
  /** True if it added or removed an entity or a component, which the game's observers may have answered. */
  apply(state: PartState, entityMap: EntityMap | undefined): boolean
}

/** The method by which a component of ours gives its part. */
export const PART = Symbol('part')

/** By names of the game's choice: arrays of numbers, objects of those and of numbers, or one of hordetree's own components. */
export type Included = Readonly<Record<string, object>>

export interface StateOptions {
  /** Further state to take along. */
  include?: Included
}

const isTypedArray = (value: unknown): value is TypedArray =>
  ArrayBuffer.isView(value) &&
  !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array)

/** Copies as much as there is, and zeroes the rest. */
export function overwrite(target: TypedArray, source: TypedArray): void {
  target.set(source)
  if (source.length < target.length) target.fill(0, source.length)
}

interface Field {
  owner: Record<string, unknown>
  key: string
  /** For messages. */
  path: string
  /** Holds a lone number. */
  box: Float64Array | undefined
  /** The last copy of a plain array. */
  packed: Float64Array | undefined
}

/** The arrays of numbers and the numbers in an object, at any depth. */
export class PlainPart implements Part {
  readonly stage: Stage = Stage.Arrays
  readonly names: string[] = []
  /** They are looked up each time, since the game may replace an array with a longer one. */
  private readonly fields: Field[] = []
  protected readonly state = { arrays: [] as TypedArray[], extra: undefined as unknown }

  constructor(
    owner: object,
    protected readonly name: string,
  ) {
    this.collect(owner as Record<string, unknown>, [])
  }

  gather(): PartState {
    const { fields, state } = this
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index]
      const { owner, key, box } = field
      if (box) state.arrays[index] = box.fill(owner[key] as number)
      else if (Array.isArray(owner[key]))
        state.arrays[index] = field.packed = packList(owner[key], field.packed, field.path)
      else state.arrays[index] = owner[key] as TypedArray
    }
    return state
  }

  check({ arrays }: PartState, entityMap: EntityMap | undefined): void {
    if (entityMap && this.fields.some(({ box }) => !box))
      throw new TypeError(`${quote(this.name)} is put back index for index, so it cannot go with "entityMap".`)
    for (const [index, { length }] of this.gather().arrays.entries()) {
      const { owner, key, path } = this.fields[index]
      if (arrays[index].length <= length || Array.isArray(owner[key])) continue
      throw new RangeError(
        `${quote(path)} has ${length} entries, too few for the ${arrays[index].length} that were saved.`,
      )
    }
  }

  apply({ arrays }: PartState, _entityMap: EntityMap | undefined): boolean {
    const { fields } = this
    for (let index = 0; index < fields.length; index++) {
      const { owner, key, box } = fields[index]
      if (box) owner[key] = arrays[index][0]
      else if (Array.isArray(owner[key])) unpackList(owner[key], arrays[index])
      else overwrite(owner[key] as TypedArray, arrays[index])
    }
    return false
  }

  private collect(owner: Record<string, unknown>, path: readonly string[]): void {
    for (const [key, value] of Object.entries(owner)) {
      const isNumber = typeof value === 'number'
      const inner = [...path, key].join('.')
      const name = inner === this.name ? inner : `${this.name}.${inner}`
      if (isNumber || isTypedArray(value) || Array.isArray(value)) {
        this.names.push(inner)
        this.fields.push({ owner, key, path: name, box: isNumber ? new Float64Array(1) : undefined, packed: undefined })
      } else if (isRecord(value) && !ArrayBuffer.isView(value) && Object.keys(value).length > 0 && path.length < 8) {
        this.collect(value, [...path, key])
      } else {
        throw new TypeError(`Only numbers and arrays of them can be included, but ${quote(name)} is ${quote(value)}.`)
      }
    }
  }
}

export function includedIn(caller: string, options: StateOptions): Included | undefined {
  checkOptions(caller, options, ['include'])
  return options.include
}

export function applyParts(
  parts: readonly Part[],
  states: readonly PartState[],
  entityMap: EntityMap | undefined,
): void {
  let wasObserved = false
  for (let index = 0; index < parts.length; index++)
    wasObserved = parts[index].apply(states[index], entityMap) || wasObserved
  // An observer that gives a new component its first values has just written over the saved ones.
  for (let index = 0; wasObserved && index < parts.length; index++)
    if (parts[index].stage !== Stage.Entities) parts[index].apply(states[index], entityMap)
}

/** In the order in which to put them back. */
export function partsOf(world: object, include: Included = {}): [name: string, part: Part][] {
  const parts = Object.entries(include).map(([name, value]): [string, Part] => {
    if (PART in Object(value)) return [name, (value as { [PART]: (world: object) => Part })[PART](world)]
    if (isTypedArray(value) || Array.isArray(value)) return [name, new PlainPart({ [name]: value }, name)]
    if (isRecord(value) && Object.keys(value).length > 0) return [name, new PlainPart(value, name)]
    throw new TypeError(
      `${quote(name)} must be an array of numbers, or an object of such arrays and numbers, not ${quote(value)}.${isRecord(value) ? ' A tag goes in entityState().' : ''}`,
    )
  })
  return parts.sort(([, a], [, b]) => a.stage - b.stage)
}
