import type { KeyScope, KeyType } from '../base/document.ts'
import { widthOf, type Key, type Stored, type ValueType } from '../base/value-types.ts'

/** A `reference` column is a plain array of strings or objects. */
export type Storage = 'u8' | 'i32' | 'f32' | 'f64' | 'reference'

/** A column has a row for each agent, for each group, or just one. Scratch lasts for one pass, so it is not state. */
export type ColumnScope = KeyScope | 'scratch'

/** What a column means, in terms that hold from one revision of a tree to the next. Saves store these. */
export interface Meaning {
  /** The node that owns it, if any. */
  node?: number
  /** Unique among the columns of that node, or of none. Never rename one: old saves would lose it. */
  role: string
  /** If a node has a column of this role for each child: that child's index, from 0. */
  child?: number
  /**
   * Set if the column names one of the node's children, so that its value must change when they do. `atRunning`: the
   * running child, counted from 1. `atNext`: the child at which to go on, or 0 before the first. `atChild`: a child
   * that one of the game's nodes has noted, counted from 0.
   */
  points?: 'atRunning' | 'atNext' | 'atChild'
  /** For a variable: its type, and which of its columns this is. */
  type?: KeyType
  values?: readonly string[]
  part?: number
}

export interface Column extends Meaning {
  storage: Storage
  scope: ColumnScope
  initial: Stored
  /** For a group or shared key: the document that gives its default, if one does. */
  defaultFrom?: string | undefined
}

// Every tree's first columns.
export const ENTITY_COLUMN = 0
export const FLAGS_COLUMN = 1
export const GROUP_COLUMN = 2
export const RANDOM_COLUMN = 3
export const INTERVAL_COLUMN = 4
/** The number of the system's tick that the agent waits for. */
export const DUE_COLUMN = 5
/** The time from which the agent's next `dt` counts. */
export const LAST_TICK_COLUMN = 6
export const STATUS_COLUMN = 7

/** These columns have no rows until the world first uses an interval or a budget. */
export const SCHEDULE_COLUMNS: readonly number[] = [INTERVAL_COLUMN, DUE_COLUMN, LAST_TICK_COLUMN]

export const enum Flag {
  Vacated = 1,
  Paused = 2,
  Finished = 4,
  /** Any of the above: the agent is not ticked. */
  Idle = 7,
  RunsOnce = 8,
}

/** Columns with a name that the designer chooses, so that several nodes, and game code, can refer to the same one. */
const NAMED_COLUMNS = {
  /** The time at which the cooldown ends. */
  cooldown: { storage: 'f64', scope: 'agent', initial: -Infinity },
  /** How many agents are inside. */
  semaphore: { storage: 'i32', scope: 'group', initial: 0 },
  /** How many semaphores of that name the agent is inside. */
  permit: { storage: 'i32', scope: 'agent', initial: 0 },
  /** Whether the event was sent since the agent's last pass began. */
  sentEvent: { storage: 'u8', scope: 'agent', initial: 0 },
  /** Whether the event is pending in the current pass. */
  pendingEvent: { storage: 'u8', scope: 'agent', initial: 0 },
} satisfies Record<string, Omit<Column, 'role'>>

export type NamedKind = keyof typeof NAMED_COLUMNS

export type NamedColumns = Record<NamedKind, ReadonlyMap<string, number>>

/** A typed value that lives in neighbouring columns: a blackboard key, or a field of a node's state. */
export class Variable implements ValueType {
  constructor(
    readonly name: string,
    readonly type: KeyType,
    readonly values: readonly string[],
    readonly scope: ColumnScope,
    readonly column: number,
  ) {}

  get width(): number {
    return widthOf(this.type)
  }
}

export const columnsOfKeys = (keys: Iterable<Variable>): Set<number> =>
  new Set([...keys].flatMap(({ column, width }) => Array.from({ length: width }, (_, part) => column + part)))

function storageOf({ type, values }: ValueType): Storage {
  if (type === 'f32' || type === 'f64') return type
  if (type === 'vec2' || type === 'vec3') return 'f32'
  if (type === 'bool') return 'u8'
  if (type === 'string' || type === 'object') return 'reference'
  return type === 'enum' ? storageForCount(values.length - 1) : 'i32'
}

export const storageForCount = (most: number): Storage => (most <= 0xff ? 'u8' : 'i32')

const FIRST_COLUMNS = {
  entity: 'i32',
  flags: 'u8',
  group: 'i32',
  random: 'i32',
  interval: 'i32',
  due: 'f64',
  lastTick: 'f64',
  status: 'u8',
} as const

// Adding fields after a spread is slow in V8, and a very large tree has hundreds of thousands of columns.
const joined = <A extends object, B extends object>(first: A, rest: B): A & B => Object.assign({}, first, rest)

/** Hands out the columns of one tree. */
export class ColumnList {
  readonly all: Column[] = []
  readonly named: Record<NamedKind, Map<string, number>> = {
    cooldown: new Map(),
    semaphore: new Map(),
    permit: new Map(),
    sentEvent: new Map(),
    pendingEvent: new Map(),
  }

  constructor() {
    for (const [role, storage] of Object.entries(FIRST_COLUMNS))
      this.add({ role }, storage, role === 'interval' ? 1 : 0)
  }

  /** Adds the column the first time that it is asked for. */
  withName(kind: NamedKind, name: string): number {
    if (!this.named[kind].has(name))
      this.named[kind].set(name, this.all.push(joined(NAMED_COLUMNS[kind], { role: `${kind} ${name}` })) - 1)
    return this.named[kind].get(name)!
  }

  add(meaning: Meaning, storage: Storage, initial = 0): number {
    return this.all.push(joined(meaning, { storage, scope: 'agent', initial } as const)) - 1
  }

  addScratch(): number {
    return this.all.push({ role: 'scratch', storage: 'f64', scope: 'scratch', initial: 0 }) - 1
  }

  addVariable(meaning: Meaning, name: string, key: Omit<Key, 'scope'>, scope: ColumnScope): Variable {
    const { type, values } = key
    const variable = new Variable(name, type, values, scope, this.all.length)
    for (const [part, initial] of key.initial.entries())
      this.all.push(joined(meaning, { type, values, part, storage: storageOf(key), scope, initial }))
    return variable
  }
}
