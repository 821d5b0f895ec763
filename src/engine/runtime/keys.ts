import type { KeyValues } from '../definitions/params.ts'
import type { KeyScope, KeyType } from '../format/document.ts'
import { isRecord } from '../format/json.ts'
import { I32_RANGE } from '../format/read-key.ts'
import { AXES } from '../format/scalars.ts'
import { quote, suggestion } from '../format/wording.ts'
import type { Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import type { ColumnStore } from './column-store.ts'
import { runtimeOf, type Runtime } from './runtime.ts'
import { compiledOf, type Tree } from './tree.ts'

/** A per-agent key, for game code. It serves every agent whose tree has a key of that name and type. */
export interface AgentKey<Value> {
  get(eid: number): Value
  set(eid: number, value: Value): void
}

export interface SharedKey<Value> {
  get(): Value
  set(value: Value): void
}

function findKey({ name: tree, keys }: Tables, name: string, type: KeyType, scope: KeyScope): Variable {
  const key = keys.get(name)
  if (!key) throw new Error(`The tree ${quote(tree)} has no key ${quote(name)}.${suggestion(name, keys.keys())}`)
  if (key.type === type && key.scope === scope) return key
  const fault = key.type === type ? `has the scope "${key.scope}". Use ${key.scope}Key` : `is ${key.type}, not ${type}`
  throw new TypeError(`The key ${quote(name)} of the tree ${quote(tree)} ${fault}.`)
}

const isVector = ({ type }: Variable): boolean => type === 'vec2' || type === 'vec3'
const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value)

function fits(key: Variable, value: unknown): boolean {
  if (isVector(key)) return isRecord(value) && AXES.every((axis, part) => part >= key.width || isNumber(value[axis]))
  if (key.type === 'i32')
    return Number.isInteger(value) && (value as number) >= I32_RANGE.min && (value as number) <= I32_RANGE.max
  if (key.type === 'bool') return typeof value === 'boolean'
  // An enum or an entity is checked as it is stored.
  return key.type === 'enum' || key.type === 'entity' || isNumber(value)
}

const READ = Symbol('read')

/** Reads or writes a key of any agent. A leaf may be the caller, so the store's current agent is put back after. */
function useKey(store: ColumnStore, slot: number, key: Variable, value: unknown): unknown {
  if (value !== READ && !fits(key, value)) {
    throw new TypeError(`The key ${quote(key.name)} is ${key.type}, and cannot hold ${quote(value)}.`)
  }
  const access = store.accessTo(key)
  const { index: outerSlot } = store.slot
  const { index: outerEntity } = store.entity
  // The value may be a leaf's view of its own agent's vector, so it is copied before the agent changes.
  const given = value !== READ && isVector(key) ? { ...(value as object) } : value
  store.slot.index = slot
  store.entity.index = store.entities[slot]
  try {
    if (given !== READ) return (access.value = given)
    return isVector(key) ? { ...(access.value as object) } : access.value
  } finally {
    store.slot.index = outerSlot
    store.entity.index = outerEntity
  }
}

function storeOfAgent({ roster }: Runtime, eid: number): ColumnStore {
  const store = roster.storeOf(eid)
  if (!store) throw new Error(`Entity ${quote(eid)} runs no tree, so it has no blackboard. Call addBehavior first.`)
  return store
}

/** The name and the type are checked against the tree now, so a slip shows at start-up. */
export function agentKey<Type extends KeyType>(
  world: object,
  tree: Tree<never>,
  name: string,
  type: Type,
): AgentKey<KeyValues[Type]> {
  const runtime = runtimeOf(world)
  findKey(compiledOf(tree).tables, name, type, 'agent')
  const use = (eid: number, value: unknown): unknown => {
    const store = storeOfAgent(runtime, eid)
    return useKey(store, runtime.roster.slotOf(eid), findKey(store.tables, name, type, 'agent'), value)
  }
  return { get: (eid) => use(eid, READ) as KeyValues[Type], set: (eid, value) => void use(eid, value) }
}

/** A shared key has one value in a world, for all the trees that declare it. */
export function sharedKey<Type extends KeyType>(
  world: object,
  tree: Tree<never>,
  name: string,
  type: Type,
): SharedKey<KeyValues[Type]> {
  const compiled = compiledOf(tree)
  const key = findKey(compiled.tables, name, type, 'shared')
  const pool = runtimeOf(world).roster.poolOf(compiled)
  return { get: () => useKey(pool, 0, key, READ) as KeyValues[Type], set: (value) => void useKey(pool, 0, key, value) }
}

/** A copy of every key that the agent sees, for inspectors and logs. */
export function readBlackboard(world: object, eid: number): Record<string, KeyValues[KeyType]> {
  const runtime = runtimeOf(world)
  const store = storeOfAgent(runtime, eid)
  const read = (key: Variable): KeyValues[KeyType] =>
    useKey(store, runtime.roster.slotOf(eid), key, READ) as KeyValues[KeyType]
  return Object.fromEntries(Array.from(store.tables.keys, ([name, key]) => [name, read(key)]))
}
