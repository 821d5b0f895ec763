import { accessTo } from './blackboard/access.ts'
import { Cell, Cursor } from './blackboard/cell.ts'
import { checkGroup } from './blackboard/entities.ts'
import { copyOf } from '../base/vectors.ts'
import { findKey } from './blackboard/values.ts'
import type { KeyValues } from '../program/definitions/params.ts'
import type { KeyType } from '../base/document.ts'
import type { Variable } from '../program/columns.ts'
import type { Home } from './homes.ts'
import type { Pool } from './pool.ts'
import { runtimeOf } from './runtime.ts'
import { compiledOf, type Tree } from './tree.ts'

// Each handle's name and type are checked against the tree when it is made, so that a typo shows at start-up.

/** A per-agent key, for game code. It serves every agent whose tree has a key of that name and type. */
export interface AgentKey<Value> {
  get(eid: number): Value
  set(eid: number, value: Value): void
}

/** A key with a value for each group, for all the trees that declare it. */
export interface GroupKey<Value> {
  get(group: number): Value
  set(group: number, value: Value): void
}

/** A key with one value in a world, for all the trees that declare it. */
export interface SharedKey<Value> {
  get(): Value
  set(value: Value): void
}

export function agentKey<Type extends KeyType>(
  world: object,
  tree: Tree<never>,
  name: string,
  type: Type,
): AgentKey<KeyValues[Type]> {
  const runtime = runtimeOf(world)
  findKey(compiledOf(tree).tables, name, 'agent', type)
  return {
    get(eid) {
      const { store, slot } = runtime.find(eid)
      return store.visit(slot, () => store.read(findKey(store.tables, name, 'agent', type))) as KeyValues[Type]
    },
    set(eid, value) {
      const { store, slot } = runtime.find(eid)
      const key = findKey(store.tables, name, 'agent', type)
      const checked = store.checkedValue(key, value)
      store.visit(slot, () => (store.accessTo(key).value = checked))
      store.sleepers.wake(slot)
    },
  }
}

const inGroup = <Result>(pool: Pool, group: number, work: () => Result): Result =>
  pool.visit(0, () => {
    pool.group.index = group
    return work()
  })

function worldKey<Value>(
  world: object,
  tree: Tree<never>,
  name: string,
  scope: 'group' | 'shared',
  type: KeyType,
): GroupKey<Value> {
  const { roster, environment } = runtimeOf(world)
  const { worldColumns } = environment
  const compiled = compiledOf(tree)
  findKey(roster.homeOf(compiled).pool.tables, name, scope, type)
  function find(group: number): { home: Home; pool: Pool; key: Variable } {
    checkGroup(group)
    // Looked up each time, since a reload replaces the pool.
    const home = roster.homeOf(compiled)
    const key = findKey(home.pool.tables, name, scope, type)
    worldColumns.makeRoomFor(group)
    return { home, pool: home.pool, key }
  }
  /** A tree without agents has not given the world its defaults, and a read must change no state. */
  function preview(pool: Pool, key: Variable, group: number): unknown {
    const columns = pool.tables.columns.slice(key.column, key.column + key.width)
    const arrays = worldColumns.preview(columns, group, roster.occasionFor(pool.compiled))
    const cells: Cell[] = []
    for (const [part, data] of arrays.entries()) cells[key.column + part] = new Cell(data, new Cursor())
    return copyOf(key, accessTo(key, cells, environment).value)
  }
  return {
    get(group) {
      const { home, pool, key } = find(group)
      return (home.isListed ? inGroup(pool, group, () => pool.read(key)) : preview(pool, key, group)) as Value
    },
    set(group, value) {
      const { home, pool, key } = find(group)
      if (!home.isListed) roster.declare(home)
      inGroup(pool, group, () => {
        const checked = pool.checkedValue(key, value)
        if (scope === 'group') worldColumns.reuse(group)
        pool.accessTo(key).value = checked
        worldColumns.noteWrite(pool.tables.columns[key.column].role, group)
      })
    },
  }
}

export function groupKey<Type extends KeyType>(
  world: object,
  tree: Tree<never>,
  name: string,
  type: Type,
): GroupKey<KeyValues[Type]> {
  return worldKey(world, tree, name, 'group', type)
}

export function sharedKey<Type extends KeyType>(
  world: object,
  tree: Tree<never>,
  name: string,
  type: Type,
): SharedKey<KeyValues[Type]> {
  const key = worldKey<KeyValues[Type]>(world, tree, name, 'shared', type)
  return { get: () => key.get(0), set: (value) => key.set(0, value) }
}

/** A copy of every key that the agent sees, for inspectors and logs. An object key gives the object itself. */
export function readBlackboard(world: object, eid: number): Record<string, unknown> {
  const { store, slot } = runtimeOf(world).find(eid)
  return store.visit(slot, () =>
    Object.fromEntries(Array.from(store.tables.keys, ([name, key]) => [name, store.read(key)])),
  )
}
