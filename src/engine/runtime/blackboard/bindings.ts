import { isRecord } from '../../base/json.ts'
import { AXES } from '../../base/vectors.ts'
import { quote } from '../../base/wording.ts'
import type { Variable } from '../../program/columns.ts'
import type { Tables } from '../../program/tables.ts'
import { isNumberArray, type NumberArray } from './cell.ts'
import { isKnownKind, kindOf, limitsOf } from './limits.ts'
import { isNearMiss } from './near-miss.ts'

/** The game's own storage for a key, indexed by entity id: an array, or for a vector an array for each axis. */
export type Binding = NumberArray | unknown[] | { x: NumberArray; y: NumberArray; z?: NumberArray }

/**
 * The game's arrays, by key name. `null` says that a key is meant to stay unbound, although its name is close to a
 * bound one.
 */
export type Bindings = Readonly<Record<string, Binding | null>>

/** What one world binds. */
export class WorldBindings {
  given: ReadonlyMap<string, Binding | null> = new Map()
  /** The bound names that match a key of some tree that the world has run, and so are not typos. */
  readonly used = new Set<string>()

  constructor(bindings: Bindings) {
    this.given = this.extendedBy(bindings)
  }

  noteUsed({ keys }: Tables): void {
    for (const name of keys.keys()) if (this.given.get(name)) this.used.add(name)
  }

  /** What `given` would be with these too. */
  extendedBy(bindings: Bindings): Map<string, Binding | null> {
    if (!isRecord(bindings) || isNumberArray(bindings) || bindings instanceof Map)
      throw new TypeError(
        'Bindings must be a plain object with an array for each key, as in { health: Health.current }.',
      )
    for (const [name, binding] of Object.entries(bindings)) {
      if (typeof binding !== 'object')
        throw new TypeError(`The key ${quote(name)} cannot be bound: it needs an array, not ${quote(binding)}.`)
      if (binding === null && this.given.get(name))
        throw new TypeError(`The key ${quote(name)} is bound, and cannot be unbound.`)
    }
    return new Map([...this.given, ...Object.entries(bindings)])
  }
}

function faultOf(data: NumberArray, { type, values }: Variable): string | undefined {
  if (!isKnownKind(data)) return `a ${kindOf(data)} cannot hold its values`
  if (type === 'f64' && kindOf(data) === 'Float32Array')
    return 'it is f64, and a Float32Array would round its values. Declare it as f32, or bind a Float64Array'
  return values.length - 1 > limitsOf(data).most ? `its array cannot number ${values.length} values` : undefined
}

/** The arrays that stand in for a key's columns. */
export function arraysOf(binding: Binding, key: Variable): NumberArray[] {
  const refuse = (reason: string): never => {
    throw new TypeError(`The key ${quote(key.name)} cannot be bound: ${reason}.`)
  }
  if (key.scope !== 'agent') refuse(`its scope is "${key.scope}", and a bound array has a value for each entity`)
  if (key.type === 'entity') refuse('an array of ids cannot tell when a target is gone')
  if ((key.type === 'string' || key.type === 'object') && !Array.isArray(binding)) refuse('it needs a plain array')
  const axes = AXES.slice(0, key.width)
  const arrays: unknown[] = key.width === 1 ? [binding] : axes.map((axis) => Reflect.get(binding, axis) as unknown)
  if (!arrays.every(isNumberArray)) {
    const isFlat = arrays.findIndex((data) => !isNumberArray(data)) === 2
    return refuse(
      key.width === 1
        ? `it needs an array of numbers, not ${quote(binding)}`
        : `a ${key.type} needs { ${axes.join(', ')} }, each an array${isFlat ? '. For { x, y }, declare it as vec2' : ''}`,
    )
  }
  const fault = arrays.map((data) => faultOf(data, key)).find(Boolean)
  return fault ? refuse(fault) : arrays
}

/**
 * Past its end a typed array reads as undefined and ignores writes, which would only show as odd behaviour, so throw.
 */
export function checkReach(name: string, data: NumberArray, eid: number): void {
  if (eid < data.length || Array.isArray(data)) return
  throw new RangeError(
    `The array bound to ${quote(name)} has ${data.length} entries, too few for entity ${eid}. Bind a longer one.`,
  )
}

function checkPrivateKeys({ name: outer, privateKeys }: Tables, given: WorldBindings['given']): void {
  const clash = privateKeys.find(({ name }) => given.get(name))
  if (!clash) return
  const name = quote(clash.name)
  const other = clash.type === 'object' || clash.type === 'entity' ? 'rename it' : 'give it a value there'
  throw new TypeError(
    `The world binds ${name}, but in the tree ${quote(outer)} the subtree ${quote(clash.tree)} would have a ${name} ` +
      `of its own. Pass the key in at the node ${quote(clash.use)}, with ${name}: { "key": ${name} }. ` +
      `To keep it private, ${other}.`,
  )
}

function checkSpelling(tables: Tables, given: WorldBindings['given'], unused: readonly string[]): void {
  for (const { name, scope, type } of tables.keys.values()) {
    const slip = scope === 'agent' && type !== 'entity' && !given.has(name) && unused.find((n) => isNearMiss(n, name))
    if (!slip) continue
    throw new TypeError(
      `The world binds ${quote(slip)}, but the tree ${quote(tables.name)} has no such key. Did you mean ` +
        `${quote(name)}? If ${quote(slip)} is for another tree, add ${quote(name)}: null to the bindings.`,
    )
  }
}

/** A tree that is to run in a world, and the highest id among its agents, or -1. */
export type Tenant = readonly [tables: Tables, highestEntity: number]

/** Throws unless the trees can run under a world's bindings. It changes nothing. */
export function checkBindings(
  { given, used }: Pick<WorldBindings, 'given' | 'used'>,
  tenants: readonly Tenant[],
): void {
  const unused = [...given.keys()].filter(
    (name) => given.get(name) && !used.has(name) && !tenants.some(([{ keys }]) => keys.has(name)),
  )
  for (const [tables, highestEntity] of tenants) {
    for (const key of tables.keys.values()) {
      const binding = given.get(key.name)
      if (binding) for (const data of arraysOf(binding, key)) checkReach(key.name, data, highestEntity)
    }
    checkPrivateKeys(tables, given)
    checkSpelling(tables, given, unused)
  }
}
