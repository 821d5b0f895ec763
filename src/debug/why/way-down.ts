import type { Amount } from '../../engine/compiler/index.ts'
import { FAILURE, SUCCESS } from '../../engine/base/index.ts'
import type { Obstacle } from '../reports.ts'
import { choiceOf, ranking, unscored } from './choices.ts'
import { changedKeyDoubt, ownCodeDoubt } from './doubts.ts'
import { backedBy, forecast, isInDoubt } from './forecast.ts'
import { closedGate, heldThrottle, verdict } from './gates.ts'
import type { Inquiry, NodeType } from './inquiry.ts'
import { allOf, showNumber, showSeconds } from './wording.ts'

/** What keeps a parent from getting to one of its children. */
type Hindrance = (inquiry: Inquiry, parent: number, child: number) => Obstacle[]

/** `"attack" is running (at "strike")` */
export function runningWords(inquiry: Inquiry, node: number): string {
  const ends = inquiry.runningEnds(node).filter((end) => end !== node)
  return `${inquiry.name(node)} is running${ends.length > 0 ? ` (at ${allOf(ends.map((end) => inquiry.name(end)))})` : ''}`
}

const inSequence: Hindrance = (inquiry, parent, child) => {
  const type = inquiry.typeOf(parent)
  const siblings = inquiry.shape.children[parent]
  const running = inquiry.runningChild(parent)
  const first = type === 'memorySequence' ? siblings[inquiry.state(parent, 'done')] : siblings[0]
  const from = type === 'reactiveSequence' ? first : (running ?? first)
  if (from > child) {
    const now = running === undefined ? `it will go on at ${inquiry.name(from)}` : runningWords(inquiry, running)
    const message = `${inquiry.title(parent)} is past ${inquiry.name(child)} until it starts over: ${now}.`
    return [inquiry.obstacle(parent, 'order', message)]
  }
  const found: Obstacle[] = []
  for (const earlier of siblings.filter((each) => each >= from && each < child)) {
    const ahead = forecast(inquiry, earlier)
    if (ahead.outcome === SUCCESS) continue
    found.push(...ahead.reasons)
    if (ahead.outcome === FAILURE) break
    if (isInDoubt(ahead)) continue
    const words = earlier === running ? `${runningWords(inquiry, earlier)}, and` : inquiry.name(earlier)
    const message = `${words} must succeed before the ${type} ${inquiry.name(parent)} gets to ${inquiry.name(child)}.`
    return [...found, inquiry.obstacle(earlier, 'order', message)]
  }
  return found
}

const isObserver = (inquiry: Inquiry, node: number): boolean =>
  inquiry.typeOf(node) === 'guard' && /lowerPriority|both/.test(inquiry.param(node, 'abort'))

/** An observer before the child that has turned true, and so takes a running selector back to itself. */
const wokenBefore: Hindrance = (inquiry, parent, child) => {
  const woken = inquiry.shape.children[parent].find(
    (each) =>
      each < child && isObserver(inquiry, each) && !inquiry.state(each, 'lastAnswer') && !closedGate(inquiry, each),
  )
  if (woken === undefined) return []
  const reason = verdict(inquiry, woken, 'priority', inquiry.readWhen(woken))
  return [{ ...reason, message: `${reason.message} It has priority over ${inquiry.name(child)}.` }]
}

/** A plain selector that has moved on to a later child. */
function passedOver(inquiry: Inquiry, parent: number, child: number, running: number): Obstacle[] {
  if (isObserver(inquiry, child)) {
    if (closedGate(inquiry, child)) return []
    if (!inquiry.state(child, 'lastAnswer')) return wokenBefore(inquiry, parent, child)
    const message = `${inquiry.title(child)} interrupts only as it turns true, and it was true already when ${inquiry.name(running)} took over.`
    return [inquiry.obstacle(child, 'order', message)]
  }
  const message =
    `${inquiry.title(parent)} will not look back at ${inquiry.name(child)} while ${runningWords(inquiry, running)}. ` +
    'A reactiveSelector would, and so would a guard whose "abort" is "lowerPriority".'
  return [inquiry.obstacle(parent, 'order', message)]
}

const inSelector: Hindrance = (inquiry, parent, child) => {
  const running = inquiry.runningChild(parent)
  if (running !== undefined && running < child) {
    const message = `${runningWords(inquiry, running)}, and has priority over ${inquiry.name(child)}.`
    return [inquiry.obstacle(running, 'priority', message)]
  }
  if (running !== undefined && inquiry.typeOf(parent) === 'selector') return passedOver(inquiry, parent, child, running)
  const doubts: Obstacle[] = []
  for (const earlier of inquiry.shape.children[parent].filter((each) => each < child)) {
    const ahead = forecast(inquiry, earlier)
    if (isInDoubt(ahead)) doubts.push(...ahead.reasons)
    if (ahead.outcome === FAILURE || isInDoubt(ahead)) continue
    const words = ahead.outcome === SUCCESS ? 'succeeds at once' : 'nothing keeps it from running'
    const message = `${inquiry.name(earlier)} has priority over ${inquiry.name(child)}, and ${words}.`
    return [...doubts, backedBy(inquiry.obstacle(earlier, 'priority', message), ahead)]
  }
  return doubts
}

const inParallel: Hindrance = (inquiry, parent, child) => {
  if (!inquiry.isRunning(parent)) {
    const ahead = forecast(inquiry, parent)
    if (ahead.outcome !== SUCCESS) return ahead.reasons
    return [backedBy(inquiry.obstacle(parent, 'other', `${inquiry.title(parent)} succeeds at once.`), ahead)]
  }
  const outcome = inquiry.state(parent, 'outcome', inquiry.shape.children[parent].indexOf(child))
  if (outcome === 0) return []
  const message = `${inquiry.name(child)} has ${outcome === SUCCESS ? 'succeeded' : 'failed'}, and will not run again until the parallel ${inquiry.name(parent)} starts over.`
  return [inquiry.obstacle(parent, 'order', message)]
}

const inWindDown: Hindrance = (inquiry, parent, child) => {
  const [body, exit] = inquiry.shape.children[parent]
  if (child === body ? !inquiry.isRunning(exit) : forecast(inquiry, body).outcome !== undefined) return []
  const words =
    child === body
      ? `is past ${inquiry.name(body)}: ${runningWords(inquiry, exit)}`
      : `gets to ${inquiry.name(exit)} once ${inquiry.name(body)} has ended or is halted`
  return [inquiry.obstacle(parent, 'order', `${inquiry.title(parent)} ${words}.`)]
}

const inChoice: Hindrance = (inquiry, parent, child) => {
  const { child: chosen, reason } = choiceOf(inquiry, parent)
  const running = inquiry.runningChild(parent)
  if (running === undefined || inquiry.param(parent, 'recheck')) return chosen === child ? [] : [reason]
  const message = `${inquiry.title(parent)} has "recheck" off, so it will not choose again while ${runningWords(inquiry, running)}.`
  return [inquiry.obstacle(parent, 'order', message)]
}

const inUtility: Hindrance = (inquiry, parent, child) => {
  const scores = ranking(inquiry, parent)
  const own = scores.find((each) => each.child === child)!
  if (own.score === 0) return [unscored(inquiry, parent, own)]
  const rival = scores.slice(0, scores.indexOf(own)).find((each) => forecast(inquiry, each.child).outcome !== FAILURE)
  if (!rival) return []
  const ahead = forecast(inquiry, rival.child)
  if (isInDoubt(ahead)) return ahead.reasons
  const message = `${inquiry.title(parent)} prefers ${inquiry.name(rival.child)}, with a score of ${rival.text}, to ${inquiry.name(child)}, with ${own.text}.`
  return [inquiry.obstacle(parent, 'priority', message, { ...rival.values, ...own.values })]
}

/** Where chance or the game's own code picks, there is only the pick to tell. */
const byOwnRule: Hindrance = (inquiry, parent, child) => {
  const type = inquiry.typeOf(parent)
  const running = inquiry.runningChild(parent)
  const say = (words: string): Obstacle[] => [inquiry.obstacle(parent, 'other', `${inquiry.title(parent)} ${words}.`)]
  const weights = type === 'randomSelector' ? inquiry.param<Amount[] | undefined>(parent, 'weights') : undefined
  if (weights && !(inquiry.valueOf(weights[inquiry.shape.children[parent].indexOf(child)]) > 0))
    return say(`gives ${inquiry.name(child)} a weight of 0`)
  const how = type.startsWith('own') ? "by the game's own code" : 'at random'
  if (running !== undefined) return say(`picks ${how}, and ${runningWords(inquiry, running)}`)
  if (inquiry.isRunning(parent)) return say(`is running, but the game's own code holds ${inquiry.name(child)} back`)
  return type.startsWith('own') ? [ownCodeDoubt(inquiry, parent, `whether it enters ${inquiry.name(child)}`)] : []
}

const underDecorator: Hindrance = (inquiry, parent, child) => {
  const type = inquiry.typeOf(parent)
  const amount = (name: string): number => inquiry.valueOf(inquiry.param(parent, name))
  const say = (words: string, values?: Obstacle['values']): Obstacle[] => [
    inquiry.obstacle(parent, 'other', `${inquiry.title(parent)} ${words}.`, values),
  ]
  if (type === 'delay' && inquiry.isRunning(parent)) {
    const secondsLeft = Math.max(0, inquiry.state(parent, 'began') + amount('seconds') - inquiry.now)
    return say(`waits for another ${showSeconds(secondsLeft)}`, { secondsLeft })
  }
  if (inquiry.isRunning(parent)) return []
  if (type === 'delay' && amount('seconds') > 0) {
    const secondsLeft = amount('seconds')
    return say(`will wait for ${showSeconds(secondsLeft)} before it enters ${inquiry.name(child)}`, { secondsLeft })
  }
  if (type === 'chance' && amount('probability') < 1) {
    const probability = amount('probability')
    return say(`enters ${inquiry.name(child)} with a probability of ${showNumber(probability)}`, { probability })
  }
  if ((type === 'repeat' && amount('times') <= 0) || (type === 'retry' && amount('attempts') <= 0))
    return forecast(inquiry, parent).reasons
  const obstacle = type === 'throttle' ? heldThrottle(inquiry, parent) : closedGate(inquiry, parent)
  return obstacle ? [obstacle] : []
}

const HINDRANCES: Partial<Record<NodeType, Hindrance>> = {
  sequence: inSequence,
  reactiveSequence: inSequence,
  memorySequence: inSequence,
  selector: inSelector,
  reactiveSelector: inSelector,
  parallel: inParallel,
  windDown: inWindDown,
  ifElse: inChoice,
  switch: inChoice,
  utilitySelector: inUtility,
  randomSelector: byOwnRule,
  shuffledSequence: byOwnRule,
  'own composite': byOwnRule,
  'own decorator': byOwnRule,
}

/** What stands between the root and a node, from the root downwards. */
export function wayDown(inquiry: Inquiry, node: number): Obstacle[] {
  if (node === 0 || inquiry.isRunning(node)) return []
  const parent = inquiry.shape.parent[node]
  const hindrance = HINDRANCES[inquiry.typeOf(parent)] ?? underDecorator
  const above = wayDown(inquiry, parent)
  const doubt = changedKeyDoubt(inquiry, parent)
  return [...above, ...(doubt ? [doubt] : hindrance(inquiry, parent, node))]
}

const ifRechecked: Hindrance = (inquiry, parent, child) =>
  inquiry.param(parent, 'recheck') ? inChoice(inquiry, parent, child) : []

const underWatchfulGuard: Hindrance = (inquiry, parent) => {
  const obstacle = /self|both/.test(inquiry.param(parent, 'abort')) && closedGate(inquiry, parent)
  return obstacle ? [obstacle] : []
}

/** The parents that think again before they resume a running child. */
const SECOND_THOUGHTS: typeof HINDRANCES = {
  reactiveSequence: inSequence,
  reactiveSelector: inSelector,
  selector: wokenBefore,
  ifElse: ifRechecked,
  switch: ifRechecked,
  utilitySelector: inUtility,
  guard: underWatchfulGuard,
}

/** What is about to halt one of a node's running ancestors, from the root downwards. */
export function interruptions(inquiry: Inquiry, node: number): Obstacle[] {
  if (node === 0) return []
  const parent = inquiry.shape.parent[node]
  const hindrance = inquiry.isRunning(node) ? SECOND_THOUGHTS[inquiry.typeOf(parent)] : undefined
  return [...interruptions(inquiry, parent), ...(hindrance?.(inquiry, parent, node) ?? [])]
}
