import { quote } from '../../engine/base/index.ts'
import type { Warnings } from '../findings.ts'
import type { NodeSketch } from '../sketch.ts'
import type { Call, Definition } from './definition.ts'
import type { Role } from './functions.ts'
import { sketch } from './nodes.ts'

export type UseFunction = (role: Role, call: Call, children?: readonly NodeSketch[]) => NodeSketch

/** Whether an action or a callback can run under a node, and whether another node can follow it within one step. */
function effectsOf({ type, attributes: { entry, step, exit }, children }: Definition): {
  acts: boolean
  goesOn: boolean
} {
  if (type === 'branch' || (children.length > 0 && (entry ?? step))) return { acts: true, goesOn: true }
  const below = children.map(effectsOf)
  const hasFollower = (index: number): boolean => type !== 'lotto' && index < below.length - 1
  return {
    acts: type === 'action' || Boolean(entry ?? step ?? exit) || below.some(({ acts }) => acts),
    goesOn: below.some(({ acts, goesOn }, index) => goesOn || (acts && hasFollower(index))),
  }
}

/**
 * Wraps a node in its callbacks, and those in its guards. Functions become nodes rather than calls in expressions,
 * which take neither every name nor every argument.
 */
export function withAttributes(node: Definition, core: NodeSketch, use: UseFunction, warnings: Warnings): NodeSketch {
  const { entry, step, exit } = node.attributes
  let result = exit ? use('exit', exit, [core]) : core
  const putFirst = (type: string, first: NodeSketch, label: string): void => {
    result = { ...sketch(first.place, type, [first, result]), label }
  }
  if (step) putFirst('reactiveSequence', use('callback', step), 'step')
  if (entry) putFirst('sequence', use('callback', entry), 'entry')

  for (const word of ['until', 'while'] as const) {
    const guard = node.attributes[word]
    if (!guard) continue
    const { name, succeeds = false, place } = guard
    const asked = use('condition', guard)
    const first = (word === 'while') === succeeds ? sketch(place, 'invert', [asked]) : asked
    putFirst(succeeds ? 'reactiveSelector' : 'reactiveSequence', first, succeeds ? `${word}, then succeed` : word)
    if (effectsOf(node).goesOn)
      warnings.add(
        place,
        `${quote(name)} is asked once a step, not before each node below. If one of them changes the answer, the next may still start.`,
      )
  }
  return result
}
