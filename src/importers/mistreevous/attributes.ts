import { quote } from '../../engine/format/wording.ts'
import type { Warnings } from '../findings.ts'
import type { NodeSketch } from '../sketch.ts'
import type { Call, Definition } from './definition.ts'
import type { Role } from './functions.ts'
import { sketch } from './nodes.ts'

export type UseFunction = (role: Role, call: Call, children?: readonly NodeSketch[]) => NodeSketch

/** Whether the game's code, other than conditions, can run under a node. */
const acts = ({ type, attributes: { entry, step, exit }, children }: Definition): boolean =>
  type === 'action' || type === 'branch' || Boolean(entry ?? step ?? exit) || children.some(acts)

/** Whether another node can follow such code within one step. A branch is taken to allow it. */
function goesOnAfterActing({ type, attributes: { entry, step }, children }: Definition): boolean {
  if (type === 'branch' || (children.length > 0 && (entry ?? step))) return true
  return (type !== 'lotto' && children.slice(0, -1).some(acts)) || children.some(goesOnAfterActing)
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
    if (goesOnAfterActing(node))
      warnings.add(
        place,
        `${quote(name)} is asked once a step, not before each node below. If one of them changes the answer, the next may still start.`,
      )
  }
  return result
}
