import { copyOf } from '../base/vectors.ts'
import { condition, service } from './definitions/define.ts'
import { dropClaim, hasRoomAt, takeClaim } from './claim-calls.ts'
import { quote } from '../base/wording.ts'

// Terms hold only numbers, so built-in nodes and expressions do everything else through these internal nodes.

export const areSame = condition({
  params: { left: { type: 'object' }, right: { type: 'object' } },
  test: (_world, _eid, { left, right }) => left === right,
  canSleep: () => true,
})

export const isFilled = condition({
  params: { value: { type: 'object' } },
  test: (_world, _eid, { value }) => value != null && value !== '',
  canSleep: () => true,
})

export const copyReference = service({
  params: { into: { type: 'object', write: true }, from: { type: 'object' } },
  run: (_world, _eid, params) => void (params.into = params.from),
})

/** Runs only once a value is known not to fit, so that the key's own accessor throws the error. */
export const refuseStore = service({
  params: { into: { type: 'object', write: true }, from: { type: 'object' } },
  run: (_world, _eid, params) => void (params.into = params.from),
})

/** Far enough below the largest float that no sum of weights overflows. */
export const LARGEST_AMOUNT = 1e300

export const refuseAmount = service({
  params: { value: { type: 'number' }, key: { type: 'string' }, param: { type: 'string' } },
  run(_world, _eid, { value, key, param }) {
    const needed = Number.isNaN(value) ? 'a number' : `finite, and within ±${LARGEST_AMOUNT}`
    throw new RangeError(`${quote(param)} must be ${needed}, but the key ${quote(key)} holds ${quote(value)}.`)
  },
})

/** The output of a `log` node. */
export interface LogEntry {
  message: string
  /** The values of the keys that the node lists. */
  values: Record<string, unknown>
  entity: number
  tree: string
  node: string
}

/** The method of a `ctx` that passes an entry to the world's `onLog`. */
export const LOG = Symbol('log')

export interface Logger {
  [LOG](entry: LogEntry): void
}

const TEXT = { type: 'string' } as const

export const writeLog = service({
  params: {
    message: TEXT,
    tree: TEXT,
    node: TEXT,
    keys: { type: 'list', of: { type: 'record', fields: { name: TEXT, type: TEXT, value: { type: 'object' } } } },
  },
  run(_world, entity, { message, tree, node, keys }, ctx) {
    const values = Object.fromEntries(keys.map((key) => [key.name, copyOf(key, key.value)]))
    const logger = ctx as unknown as Logger
    logger[LOG]({ message, values, entity, tree, node })
  },
})

/** Keyed by the names that programs use. */
export const ENGINE_CALLS = {
  areSame,
  isFilled,
  copyReference,
  refuseStore,
  refuseAmount,
  writeLog,
  hasRoomAt,
  takeClaim,
  dropClaim,
}

export type EngineCall = keyof typeof ENGINE_CALLS
