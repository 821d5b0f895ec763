import { countOf, quote } from '../../engine/base/index.ts'
import { TIME_TOLERANCE, type Variable } from '../../engine/program/index.ts'
import type { Obstacle } from '../reports.ts'
import type { Inquiry, NodeType } from './inquiry.ts'
import type { Reading } from './reading.ts'
import { aside, showSeconds, showValues } from './wording.ts'

/** Says what an expression has come to, whichever that is. */
export function verdict(inquiry: Inquiry, node: number, kind: Obstacle['kind'], reading: Reading): Obstacle {
  const { text, value, values, error } = reading
  let words = `needs ${text}, but ${showValues(values) || 'that is false'}`
  if (value) words = `finds that ${text} is true${aside(values)}`
  if (error !== undefined) words = `asks ${text}, which throws ${quote(error)}${aside(values)}`
  return inquiry.obstacle(node, kind, `${inquiry.title(node)} ${words}.`, values)
}

type Gate = (inquiry: Inquiry, node: number) => Obstacle | undefined

const guard: Gate = (inquiry, node) => {
  const reading = inquiry.readWhen(node)
  return reading.value ? undefined : verdict(inquiry, node, 'guard', reading)
}

const cooldown: Gate = (inquiry, node) => {
  const name = inquiry.param<string | undefined>(node, 'name')
  const secondsLeft =
    (name === undefined ? inquiry.state(node, 'until') : inquiry.named('cooldown', name)) - inquiry.now
  if (secondsLeft <= TIME_TOLERANCE) return undefined
  const shared = name === undefined ? '' : `, as are all that are named ${quote(name)}`
  const message = `${inquiry.title(node)} is cooling for another ${showSeconds(secondsLeft)}${shared}.`
  return inquiry.obstacle(node, 'cooldown', message, { secondsLeft })
}

const limit: Gate = (inquiry, node) => {
  const [entries, times] = [inquiry.state(node, 'entries'), inquiry.valueOf(inquiry.param(node, 'times'))]
  if (entries < times) return undefined
  const message = `${inquiry.title(node)} allows ${countOf(times, 'entry', 'entries')}, and the agent has had ${entries}.`
  return inquiry.obstacle(node, 'limit', message, { entries, times })
}

function semaphoreFor(inquiry: Inquiry, node: number, key: Variable): Obstacle | undefined {
  const { pool } = inquiry
  const say = (words: string, values: Obstacle['values']): Obstacle =>
    inquiry.obstacle(node, 'semaphore', `${inquiry.title(node)} ${words}.`, values)
  const id = pool.accessTo(key).value as number | undefined
  if (id === undefined) return say(`has no target: ${key.name} is empty`, { [key.name]: null })
  const [name, target] = [inquiry.param<string>(node, 'name'), pool.environment.ids.indexOf(id)]
  const [inside, permits] = [pool.claims.inside(name, target), inquiry.valueOf(inquiry.param(node, 'permits'))]
  if (pool.claims.hasRoom(name, target, permits)) return undefined
  const held = `${quote(name)} has ${countOf(permits, 'permit')} for entity ${id}, and other agents hold ${inside}`
  return say(`is full: ${held}`, { inside, permits, [key.name]: id })
}

const semaphore: Gate = (inquiry, node) => {
  const target = inquiry.param<Variable | undefined>(node, 'target')
  if (target) return semaphoreFor(inquiry, node, target)
  const name = inquiry.param<string>(node, 'name')
  const [inside, permits] = [inquiry.named('semaphore', name), inquiry.valueOf(inquiry.param(node, 'permits'))]
  if (inquiry.param(node, 'permits') !== 0 && (inside < permits || inquiry.named('permit', name) > 0)) return undefined
  const group = inquiry.pool.group.index
  const held = `${quote(name)} has ${countOf(permits, 'permit')}, and other agents of group ${group} hold ${inside}`
  return inquiry.obstacle(node, 'semaphore', `${inquiry.title(node)} is full: ${held}.`, { inside, permits, group })
}

const GATES: Partial<Record<NodeType, Gate>> = { guard, cooldown, limit, semaphore }

/** What would make a decorator fail without entering its child, if it were entered now. */
export const closedGate: Gate = (inquiry, node) => GATES[inquiry.typeOf(node)]?.(inquiry, node)

/** A throttle that is still giving its child's last result. */
export const heldThrottle: Gate = (inquiry, node) => {
  const secondsLeft = inquiry.state(node, 'until') - inquiry.now
  if (secondsLeft <= TIME_TOLERANCE) return undefined
  const result = inquiry.state(node, 'answer') ? 'success' : 'failure'
  const message = `${inquiry.title(node)} repeats its child's last ${result} for another ${showSeconds(secondsLeft)}.`
  return inquiry.obstacle(node, 'cooldown', message, { secondsLeft })
}
