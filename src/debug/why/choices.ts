import { readKeyValue, ProblemList, Reporter } from '../../engine/format/index.ts'
import type { Variable } from '../../engine/program/index.ts'
import { plainValue } from '../blackboard.ts'
import type { Obstacle } from '../reports.ts'
import { verdict } from './gates.ts'
import type { Inquiry } from './inquiry.ts'
import { aside, showNumber, showValue } from './wording.ts'

/** The child that an `ifElse` or a `switch` would take now, and why. */
export function choiceOf(inquiry: Inquiry, node: number): { child: number | undefined; reason: Obstacle } {
  const children = inquiry.shape.children[node]
  const outcome = (child: number | undefined): string =>
    child === undefined ? 'so it fails' : `so it takes ${inquiry.name(child)}`
  if (inquiry.typeOf(node) === 'ifElse') {
    const reading = inquiry.readWhen(node)
    const child = children.at(reading.value ? 0 : 1)
    const reason = verdict(inquiry, node, 'condition', reading)
    return { child, reason: { ...reason, message: `${reason.message.slice(0, -1)}, ${outcome(child)}.` } }
  }
  const key = inquiry.param<Variable>(node, 'key')
  const cases = inquiry.param<unknown[]>(node, 'cases')
  const value = plainValue(inquiry.pool, key)
  const held = key.type === 'enum' ? key.values.indexOf(value as string) : key.type === 'string' ? value : Number(value)
  const report = new Reporter(new ProblemList(), {})
  const place = cases.findIndex((raw) => readKeyValue(raw, key, report)?.[0] === held)
  const child = children.at(place < 0 ? cases.length : place)
  const message = `${inquiry.title(node)} finds that ${key.name} is ${showValue(value)}, ${outcome(child)}.`
  return { child, reason: inquiry.obstacle(node, 'condition', message, { [key.name]: value }) }
}

export interface Score {
  child: number
  /** With the inertia of a running child. */
  score: number
  values: Obstacle['values']
  /** `0.4 (health is 100)` */
  text: string
}

/** A `utilitySelector`'s children, in the order in which it would try them. It tries none with a score of 0. */
export function ranking(inquiry: Inquiry, node: number): Score[] {
  const inertia = inquiry.valueOf(inquiry.param(node, 'inertia'))
  return inquiry
    .readScores(node)
    .map(({ value, values }, place) => {
      const child = inquiry.shape.children[node][place]
      const bonus = value > 0 && inquiry.isRunning(child) ? inertia : 0
      const text = `${showNumber(value)}${aside(values)}${bonus > 0 ? ` plus ${showNumber(bonus)} of inertia` : ''}`
      return { child, score: value > 0 ? value + bonus : 0, values, text }
    })
    .sort((a, b) => b.score - a.score)
}

export function unscored(inquiry: Inquiry, node: number, { child, text, values }: Score): Obstacle {
  const message = `${inquiry.title(node)} gives ${inquiry.name(child)} a score of ${text}, and needs one above 0.`
  return inquiry.obstacle(node, 'priority', message, values)
}
