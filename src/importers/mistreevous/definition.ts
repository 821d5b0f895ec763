import { countOf, quote, suggestion } from '../../engine/base/index.ts'
import { checkDepth, refuse } from '../findings.ts'
import type { Place } from '../sketch.ts'

// What MDSL and JSON are both read into.

export const COMPOSITES = ['sequence', 'selector', 'parallel', 'race', 'all', 'lotto'] as const
export const DECORATORS = ['root', 'repeat', 'retry', 'flip', 'succeed', 'fail'] as const
const TYPES = [...COMPOSITES, ...DECORATORS, 'action', 'condition', 'wait', 'branch'] as const
export const ATTRIBUTES = ['while', 'until', 'entry', 'step', 'exit'] as const

export type Type = (typeof TYPES)[number]
export type Attribute = (typeof ATTRIBUTES)[number]

/** The types that take numbers, and what JSON calls those. */
export const NUMBER_FIELDS: Partial<Record<Type, string>> = {
  repeat: 'iterations',
  retry: 'attempts',
  wait: 'duration',
  lotto: 'weights',
}

export const isAmong = <Word extends string>(words: readonly Word[], word: string): word is Word =>
  words.includes(word as Word)

/** An argument that is read from the agent. */
export class Property {
  constructor(readonly name: string) {}
}

export interface Call {
  name: string
  /** Each is a literal or a `Property`. */
  args: readonly unknown[]
  /** For a guard: its node succeeds when it is stopped. */
  succeeds?: boolean
  place: Place
}

export interface Definition {
  type: Type
  /** A root's own, or that of the root that a branch uses. */
  name?: string
  call?: Call
  /** Weights, one amount, or the two ends of a range. */
  numbers: readonly number[]
  attributes: Partial<Record<Attribute, Call>>
  children: readonly Definition[]
  place: Place
}

/** A type may be written in any letter case. A root's depth is 0. */
export function checkType(written: string, depth: number, place: Place): Type {
  const type = written.toLowerCase()
  if (!isAmong(TYPES, type)) refuse(place, `Mistreevous has no node ${quote(written)}.${suggestion(written, TYPES)}`)
  if (type === 'root' && depth > 0) refuse(place, 'A root cannot be inside another node.')
  checkDepth(depth, place)
  return type
}

export function checkNumbers(type: Type, given: readonly unknown[], place: Place): number[] {
  const what = `The ${NUMBER_FIELDS[type]} of a ${type}`
  for (const value of given) {
    if (Number.isInteger(value) && (value as number) >= 0) continue
    const found = value instanceof Property ? `the property ${quote(value.name)}` : quote(value)
    refuse(place, `A ${type} takes whole numbers of at least 0, not ${found}.`)
  }
  const numbers = given as number[]
  if (type === 'lotto') return numbers
  if (numbers.length > 2) refuse(place, `${what} must be one number, or the two ends of a range.`)
  if (numbers[0] > numbers[1]) refuse(place, `${what} cannot go from ${numbers[0]} down to ${numbers[1]}.`)
  return numbers
}

/** A root may be empty, so that an unfinished tree does not hold up the others. */
export function checkChildren({ type, numbers, children, place }: Definition): void {
  const count = countOf(children.length, 'child', 'children')
  if (children.length === 0 && type !== 'root') refuse(place, `This ${quote(type)} needs a child.`)
  if (children.length > 1 && isAmong(DECORATORS, type))
    refuse(place, `A ${type} takes one child, but this has ${count}. Put them under a sequence or a selector.`)
  if (type === 'lotto' && numbers.length > 0 && numbers.length !== children.length)
    refuse(place, `This lotto has ${countOf(numbers.length, 'weight')} for ${count}.`)
}

/** The node and all below it, in the order of the file. */
export function flatten(node: Definition, into: Definition[] = []): Definition[] {
  into.push(node)
  for (const child of node.children) flatten(child, into)
  return into
}
