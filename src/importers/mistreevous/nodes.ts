import { I32_RANGE } from '../../engine/base/index.ts'
import type { Warnings } from '../findings.ts'
import type { NodeSketch, Place } from '../sketch.ts'
import type { Definition, Type } from './definition.ts'
import type { Keys } from './keys.ts'

/** A drawn count takes a node for each value that it can have. */
const MOST_COUNTS = 20

type Children = readonly NodeSketch[]
type Translator = (node: Definition, children: Children, keys: Keys, warnings: Warnings) => NodeSketch

export const sketch = (
  place: Place,
  type: string,
  children: Children = [],
  params?: Record<string, unknown>,
): NodeSketch => ({ type, children, params, place })

const plain =
  (type: string, params?: Record<string, unknown>): Translator =>
  ({ place }, children) =>
    sketch(place, type, children, params)

function drawInto(key: string, values: readonly number[], place: Place, weights?: readonly number[]): NodeSketch {
  const setters = values.map((value) => sketch(place, 'set', [], { key, value: String(value) }))
  return sketch(place, 'randomSelector', setters, { weights })
}

/** A `randomSelector` straight over the children would try another after a failure. */
const lotto: Translator = ({ numbers, place }, children, keys, warnings) => {
  if (numbers.includes(0)) warnings.add(place, 'Mistreevous counts a weight of 0 as 1. Here that child never runs.')
  const key = keys.draw('lotto')
  const cases = children.map((_, index) => index)
  const draw = drawInto(key, cases, place, numbers.length > 0 ? numbers : undefined)
  return { ...sketch(place, 'sequence', [draw, sketch(place, 'switch', children, { key, cases })]), label: 'lotto' }
}

/** It waits for every child, and succeeds unless every one failed. */
const all: Translator = ({ place }, children) => {
  const inverted = children.map((child) => sketch(place, 'invert', [child]))
  return { ...sketch(place, 'invert', [sketch(place, 'parallel', inverted, { failure: 'all' })]), label: 'all' }
}

const loop =
  (param: string, ending: string): Translator =>
  ({ type, numbers, place }, children, keys, warnings) => {
    if (numbers.length === 0) return sketch(place, type, children)
    const [least, most = least] = numbers.map((count) => Math.min(count, I32_RANGE.max))
    if (most > 0) warnings.add(place, `This ${type} ${ending} in the step of its last run; in Mistreevous, one later.`)
    if (numbers.some((count) => count > most)) warnings.add(place, `The count is lowered to the limit of ${most}.`)
    if (least === most) return sketch(place, type, children, { [param]: least })

    const length = Math.min(most - least + 1, MOST_COUNTS)
    if (length <= most - least)
      warnings.add(place, `The count is drawn from ${length} values spread over the range, not from all of it.`)
    const counts = Array.from({ length }, (_, index) => least + Math.round(((most - least) * index) / (length - 1)))
    const key = keys.draw(param)
    const steps = [drawInto(key, counts, place), sketch(place, type, children, { [param]: { key } })]
    return { ...sketch(place, 'sequence', steps), label: `${type} ${least} to ${most}` }
  }

const wait: Translator = ({ numbers, place }, _children, _keys, warnings) => {
  if (numbers.length === 0) return { ...sketch(place, 'repeat', [sketch(place, 'succeed')]), label: 'wait' }
  const [seconds, upTo = seconds] = numbers.map((milliseconds) => milliseconds / 1000)
  if (upTo > 0)
    warnings.add(place, 'With getDeltaTime, Mistreevous counts the entry step, so this wait ended one step sooner.')
  return sketch(place, 'wait', [], { seconds, upTo: upTo > seconds ? upTo : undefined })
}

export const BUILT_INS: Record<Exclude<Type, 'action' | 'condition' | 'branch'>, Translator> = {
  root: (_node, [child]) => child,
  sequence: plain('sequence'),
  selector: plain('selector'),
  parallel: plain('parallel'),
  race: plain('parallel', { success: 'one', failure: 'all' }),
  all,
  lotto,
  repeat: loop('times', 'succeeds'),
  retry: loop('attempts', 'gives up'),
  flip: plain('invert'),
  succeed: plain('forceSuccess'),
  fail: plain('forceFailure'),
  wait,
}
