import { quote, FAILURE, SUCCESS, type Outcome } from '../../engine/base/index.ts'
import type { Obstacle } from '../reports.ts'
import { choiceOf, ranking, unscored } from './choices.ts'
import { changedKeyDoubt, ownCodeDoubt, passSet } from './doubts.ts'
import { closedGate, heldThrottle, verdict } from './gates.ts'
import type { Inquiry } from './inquiry.ts'
import { aside } from './wording.ts'

/**
 * How a node would end at once if it were entered now, and why. No outcome means that it would run or, if there are
 * reasons, that this cannot be known.
 */
export interface Forecast {
  outcome?: Outcome
  reasons: Obstacle[]
}

const RUNS: Forecast = { reasons: [] }

export const isInDoubt = ({ outcome, reasons }: Forecast): boolean => outcome === undefined && reasons.length > 0

const failing = (...reasons: Obstacle[]): Forecast => ({ outcome: FAILURE, reasons })
const outcomeOf = (isTrue: unknown): Outcome => (isTrue ? SUCCESS : FAILURE)

/** One obstacle that also gives the reasons for a forecast, which would mislead if they stood alone. */
export const backedBy = (obstacle: Obstacle, { reasons }: Forecast): Obstacle => ({
  ...obstacle,
  message: [obstacle, ...reasons].map(({ message }) => message).join(' '),
  values: Object.fromEntries(reasons.flatMap(({ values }) => Object.entries(values))),
})

function inOrder(inquiry: Inquiry, children: readonly number[], proceedOn: Outcome): Forecast {
  const reasons: Obstacle[] = []
  for (const child of children) {
    const next = forecast(inquiry, child)
    if (next.outcome !== proceedOn) return next
    reasons.push(...next.reasons)
  }
  return { outcome: proceedOn, reasons }
}

function inAnyOrder(inquiry: Inquiry, children: readonly number[], proceedOn: Outcome): Forecast {
  const all = children.map((child) => forecast(inquiry, child))
  if (all.some(({ outcome }) => outcome === undefined)) return all.find(isInDoubt) ?? RUNS
  return (
    all.find(({ outcome }) => outcome !== proceedOn) ?? {
      outcome: proceedOn,
      reasons: all.flatMap(({ reasons }) => reasons),
    }
  )
}

function inParallel(inquiry: Inquiry, node: number): Forecast {
  const all = inquiry.shape.children[node].map((child) => forecast(inquiry, child))
  const doubts = all.filter(isInDoubt)
  for (const [name, outcome] of Object.entries({ success: SUCCESS, failure: FAILURE } as const)) {
    const count = inquiry.param<number | string>(node, name)
    const ended = all.filter((each) => each.outcome === outcome)
    const isLast = outcome === FAILURE && all.every((each) => each.outcome !== undefined)
    const needed = count === 'all' ? all.length : count === 'one' ? 1 : (count as number)
    if (isLast || ended.length >= needed) return { outcome, reasons: ended.flatMap(({ reasons }) => reasons) }
    if (ended.length + doubts.length >= needed) return doubts[0]
  }
  return RUNS
}

/** A decorator that makes something else of its child's outcome. */
function turned(inquiry: Inquiry, node: number, onSuccess?: Outcome, onFailure?: Outcome): Forecast {
  const inner = forecast(inquiry, node + 1)
  if (inner.outcome === undefined) return inner
  const outcome = inner.outcome === SUCCESS ? onSuccess : onFailure
  if (outcome === undefined) return RUNS
  if (outcome === inner.outcome) return inner
  const message = `${inquiry.title(node)} makes a ${outcome === SUCCESS ? 'success' : 'failure'} of ${inquiry.name(node + 1)}.`
  const last = inner.reasons.at(-1)
  const reason = last ? { ...last, message: `${last.message} ${message}` } : inquiry.obstacle(node, 'other', message)
  return { outcome, reasons: [...inner.reasons.slice(0, -1), reason] }
}

function askCondition(inquiry: Inquiry, node: number): Forecast {
  const { text, value, values, error } = inquiry.readCondition(node)
  const words = error === undefined ? `is ${Boolean(value)}` : `throws ${quote(error)}`
  const message = `${inquiry.title(node)} ${words}${aside(values)}.`
  const reason = inquiry.obstacle(node, 'condition', message, { ...values, ...(!error && { [text]: Boolean(value) }) })
  return { outcome: outcomeOf(value), reasons: [reason] }
}

/** Only a trace can tell what an action does. */
function recallAction(inquiry: Inquiry, node: number): Forecast {
  const kind = inquiry.endedAtOnce(node)
  if (kind !== 'success' && kind !== 'failure') return RUNS
  const message = `${inquiry.title(node)} started on the agent's last tick, and ${kind === 'success' ? 'succeeded' : 'failed'} at once.`
  return { outcome: outcomeOf(kind === 'success'), reasons: [inquiry.obstacle(node, 'other', message)] }
}

/** It may make anything of its child's result, or not enter the child at all. */
function ownDecorator(inquiry: Inquiry, node: number): Forecast {
  const inner = forecast(inquiry, node + 1)
  if (inner.outcome === undefined) return { reasons: [ownCodeDoubt(inquiry, node, 'whether it runs or ends at once')] }
  const result = `the ${inner.outcome === SUCCESS ? 'success' : 'failure'} of ${inquiry.name(node + 1)}`
  return { reasons: [backedBy(ownCodeDoubt(inquiry, node, `what it makes of ${result}`), inner)] }
}

export function forecast(inquiry: Inquiry, node: number): Forecast {
  if (inquiry.isRunning(node)) return RUNS
  const doubt = changedKeyDoubt(inquiry, node)
  if (doubt) return { reasons: [doubt] }
  const gate = closedGate(inquiry, node)
  if (gate) return failing(gate)
  const children = inquiry.shape.children[node]
  const type = inquiry.typeOf(node)
  const always = (outcome: Outcome, words: string): Forecast => ({
    outcome,
    reasons: [inquiry.obstacle(node, 'other', `${inquiry.title(node)} ${words}.`)],
  })
  const isZero = (name: string): boolean => inquiry.valueOf(inquiry.param(node, name)) <= 0

  switch (type) {
    case 'own condition':
      return askCondition(inquiry, node)
    case 'own action':
      return recallAction(inquiry, node)
    case 'check': {
      const reading = inquiry.readWhen(node)
      return { outcome: outcomeOf(reading.value), reasons: [verdict(inquiry, node, 'condition', reading)] }
    }
    case 'fail':
      return failing(inquiry.obstacle(node, 'other', `${inquiry.name(node)} always fails.`))
    case 'set':
      passSet(inquiry, node)
      return { outcome: SUCCESS, reasons: [] }
    case 'succeed':
    case 'log':
    case 'own service':
      return { outcome: SUCCESS, reasons: [] }
    case 'wait':
      return isZero('seconds') && !inquiry.param(node, 'upTo') ? { outcome: SUCCESS, reasons: [] } : RUNS
    case 'waitForEvent':
      return inquiry.named('sentEvent', inquiry.param(node, 'name')) ? always(SUCCESS, 'has its event') : RUNS
    case 'sequence':
    case 'reactiveSequence':
      return inOrder(inquiry, children, SUCCESS)
    case 'memorySequence':
      return inOrder(inquiry, children.slice(inquiry.state(node, 'done')), SUCCESS)
    case 'selector':
    case 'reactiveSelector':
      return children.length > 0 ? inOrder(inquiry, children, FAILURE) : always(FAILURE, 'has no children')
    case 'shuffledSequence':
      return inAnyOrder(inquiry, children, SUCCESS)
    case 'randomSelector':
      return inAnyOrder(inquiry, children, FAILURE)
    case 'parallel':
      return inParallel(inquiry, node)
    case 'ifElse':
    case 'switch': {
      const { child, reason } = choiceOf(inquiry, node)
      return child === undefined ? failing(reason) : forecast(inquiry, child)
    }
    case 'utilitySelector': {
      const scores = ranking(inquiry, node)
      const tried = inOrder(
        inquiry,
        scores.filter(({ score }) => score > 0).map(({ child }) => child),
        FAILURE,
      )
      const left = scores.filter(({ score }) => score === 0).map((score) => unscored(inquiry, node, score))
      return tried.outcome === FAILURE ? failing(...tried.reasons, ...left) : tried
    }
    case 'invert':
      return turned(inquiry, node, FAILURE, SUCCESS)
    case 'forceSuccess':
      return turned(inquiry, node, SUCCESS, SUCCESS)
    case 'forceFailure':
      return turned(inquiry, node, FAILURE, FAILURE)
    case 'repeatUntilFailure':
      return turned(inquiry, node, undefined, SUCCESS)
    case 'repeat':
    case 'retry': {
      const [proceedOn, name] = type === 'repeat' ? ([SUCCESS, 'times'] as const) : ([FAILURE, 'attempts'] as const)
      if (isZero(name)) return always(proceedOn, `has 0 ${name}`)
      const inner = forecast(inquiry, node + 1)
      return inner.outcome !== proceedOn || inquiry.valueOf(inquiry.param(node, name)) === 1 ? inner : RUNS
    }
    case 'throttle': {
      const held = heldThrottle(inquiry, node)
      return held ? { outcome: outcomeOf(inquiry.state(node, 'answer')), reasons: [held] } : forecast(inquiry, node + 1)
    }
    case 'chance':
      return isZero('probability')
        ? always(FAILURE, 'has a probability of 0')
        : turned(inquiry, node, undefined, FAILURE)
    case 'windDown': {
      const body = forecast(inquiry, children[0])
      const exit = body.outcome === undefined ? body : forecast(inquiry, children[1])
      return exit.outcome === undefined ? exit : body
    }
    case 'own decorator':
      return ownDecorator(inquiry, node)
    case 'delay':
      return isZero('seconds') ? forecast(inquiry, node + 1) : RUNS
    case 'own composite':
      return { reasons: [ownCodeDoubt(inquiry, node, 'whether it runs or ends at once')] }
    case 'subtree':
    case 'guard':
    case 'cooldown':
    case 'limit':
    case 'semaphore':
    case 'service':
    case 'timeout':
    case 'uninterruptible':
      return forecast(inquiry, node + 1)
  }
}
