import type { NodeKind } from '../../engine/program/index.ts'
import { quote } from '../../engine/base/index.ts'
import type { NodeSketch } from '../sketch.ts'
import type { Block } from './blocks.ts'
import type { Field } from '../field.ts'

export interface Branch {
  sketch: NodeSketch
  /** Whether it can give "running". One that cannot is never interrupted, and interrupts nothing. */
  canRun: boolean
  /** What it would start afresh when it is entered again after an interruption. */
  progress?: string
}

export interface Use {
  block: Block
  children: readonly Branch[]
  /** The value of the rule's `property`, if it is given. */
  amount: number | undefined
  warn: (message: string, about?: NodeSketch) => void
}

type Made = Omit<Branch, 'sketch' | 'canRun'> &
  Pick<NodeSketch, 'type' | 'params' | 'children'> & {
    /** By default, if a child can. */
    canRun?: boolean
  }

export interface Rule {
  kind: NodeKind
  property?: string
  make: (use: Use) => Made
}

const MOST_TIMES = 2 ** 31 - 1
const timesOf = (amount: number): number => Math.min(Math.max(Math.ceil(amount), 0), MOST_TIMES)
const isCount = (maxLoop: number): boolean => maxLoop > 0 && maxLoop < Infinity
const secondsOf = (milliseconds = 0): number => Math.max(milliseconds, 0) / 1000

/** For a decorator whose limit is never reached. */
const UNLIMITED: Made = { type: 'sequence' }

const plain = (kind: NodeKind, type: string): Rule => ({ kind, make: () => ({ type }) })

const reactive = (type: string, params?: Record<string, unknown>): Rule => ({
  kind: 'composite',
  make({ children, warn }) {
    const firstRunner = children.findIndex(({ canRun }) => canRun)
    for (const { sketch, progress } of children.slice(firstRunner + 1)) {
      if (!progress) continue
      warn(
        `When an earlier branch interrupts this node, behavior3 can keep its ${progress}. Here it starts afresh.`,
        sketch,
      )
    }
    return { type, params }
  },
})

const resuming = (type: string): Rule => ({
  kind: 'composite',
  make: ({ children }) => ({
    type,
    progress: children.slice(1).some(({ canRun }) => canRun) ? 'place among its children' : undefined,
  }),
})

function loop(type: string, param: string, { block, amount = -1, warn }: Use): Made {
  const times = isCount(amount) ? timesOf(amount) : undefined
  if (times === 1) return { type, params: { [param]: times } }
  const zero = amount === 0 ? ' A "maxLoop" of 0 means no end, as it does there.' : ''
  warn(`In behavior3, ${block.name} loops within one tick. Here its child runs at most once a tick.${zero}`)
  return { type, params: { [param]: times }, canRun: true }
}

function repeater(use: Use): Made {
  const { block, children, amount = -1, warn } = use
  if (timesOf(amount) === 1) return loop('repeat', 'times', use)
  const ending = isCount(amount) ? " It ends with success, where behavior3 gives the last run's result." : ''
  return {
    ...loop('repeat', 'times', { ...use, warn: (message) => warn(message + ending) }),
    // It goes on after a failure too.
    children: [{ type: 'forceSuccess', children: children.map(({ sketch }) => sketch), place: block.place }],
  }
}

function limiter({ amount = 1, warn }: Use): Made {
  if (amount === Infinity) return UNLIMITED
  const times = timesOf(amount)
  warn(`behavior3's Limiter forgets its count, and so never limits. Here it fails after ${times} in an agent's life.`)
  return { type: 'limit', params: { times } }
}

function maxTime({ children, amount, warn }: Use): Made {
  if (amount === Infinity) return UNLIMITED
  const seconds = secondsOf(amount)
  if (seconds === 0) warn('"maxTime" is 0 or missing, so the child is halted unless it ends in its first tick.')
  else if (children.some(({ canRun }) => canRun))
    warn('A child that succeeds in the tick in which its time runs out fails in behavior3. Here it succeeds.')
  return { type: 'timeout', params: { seconds }, progress: children[0]?.canRun ? 'starting time' : undefined }
}

function wait(use: Use): Made {
  const { amount, warn } = use
  if (amount === Infinity) return runner(use)
  if (!amount) warn('"milliseconds" is 0 or missing. Such a Wait takes a tick in behavior3, and here succeeds at once.')
  return { type: 'wait', params: { seconds: secondsOf(amount) }, canRun: true, progress: 'starting time' }
}

export function error({ warn }: Pick<Use, 'warn'>, cause = ''): Made {
  warn(`${cause}behavior3's ERROR becomes a failure, which a Priority goes on from and an Inverter turns into success.`)
  return { type: 'fail' }
}

const runner = ({ block }: Use): Made => ({
  type: 'repeat',
  children: [{ type: 'succeed', place: block.place }],
  canRun: true,
})

export const BUILT_INS: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    Sequence: reactive('reactiveSequence'),
    // behavior3 closes the interrupted branch only once the earlier one has had its tick.
    Priority: reactive('reactiveSelector', { preempt: 'afterTick' }),
    MemSequence: resuming('sequence'),
    MemPriority: resuming('selector'),
    Inverter: plain('decorator', 'invert'),
    Limiter: { kind: 'decorator', property: 'maxLoop', make: limiter },
    MaxTime: { kind: 'decorator', property: 'maxTime', make: maxTime },
    Repeater: { kind: 'decorator', property: 'maxLoop', make: repeater },
    // Unlike our repeatUntilFailure, it passes the failure on.
    RepeatUntilFailure: { kind: 'decorator', property: 'maxLoop', make: (use) => loop('repeat', 'times', use) },
    RepeatUntilSuccess: { kind: 'decorator', property: 'maxLoop', make: (use) => loop('retry', 'attempts', use) },
    Succeeder: plain('action', 'succeed'),
    Failer: plain('action', 'fail'),
    Error: { kind: 'action', make: error },
    Runner: { kind: 'action', make: runner },
    Wait: { kind: 'action', property: 'milliseconds', make: wait },
  }),
)

/** Gives the field itself if it holds a template or a variable's name, as some forks allow. */
export function amountOf({ properties, name }: Block, { property = '' }: Rule): number | Field | undefined {
  const field = properties.get(property)
  // The editor leaves a property that was cleared as empty text.
  if (!field || field.value === '') return undefined
  const { value } = field
  // behavior3 compares the text with a number, and so reads it as `Number` does. JSON has no other way to say Infinity.
  const amount = typeof value === 'string' && value.trim() ? Number(value) : value
  if (typeof amount === 'number' && !Number.isNaN(amount)) return amount
  if (typeof value === 'string' && /^[\p{L}_{<$@]/u.test(value)) return field
  return field.refuse(`a number for ${quote(name)}`)
}
