import type { NodeDescription } from '../program/definitions/definition.ts'
import { NODE_FIELDS } from '../format/read-document.ts'
import { quote } from '../base/wording.ts'
import * as builtIns from './nodes/index.ts'
import type { LinkedNode } from '../format/structure.ts'

// Warnings about trees that are valid, but hardly ever do what was meant.

/** A checked node. A subtree's root stands in the place of its use. */
export interface Outline {
  linked: LinkedNode
  definition: NodeDescription<unknown> | undefined
  params: Record<string, unknown> | undefined
  children: readonly Outline[]
}

const SEQUENCES = new Set<unknown>([builtIns.sequence, builtIns.reactiveSequence, builtIns.memorySequence])
const SELECTORS = new Set<unknown>([builtIns.selector, builtIns.reactiveSelector])
const REACTIVE = new Set<unknown>([builtIns.reactiveSequence, builtIns.reactiveSelector])
const UNORDERED = new Set<unknown>([builtIns.parallel, builtIns.randomSelector, builtIns.shuffledSequence])
const WRAPPERS = new Set<unknown>([
  builtIns.invert,
  builtIns.forceSuccess,
  builtIns.forceFailure,
  builtIns.repeat,
  builtIns.retry,
  builtIns.repeatUntilFailure,
  builtIns.timeout,
  builtIns.service,
])
/** These succeed at once and test nothing. */
const INCIDENTAL = new Set<unknown>([builtIns.set, builtIns.log, builtIns.succeed])

/** The first child that a wrapper or a sequence ticks, skipping incidental ones. */
function firstOf({ definition, children }: Outline): Outline | undefined {
  if (WRAPPERS.has(definition)) return children[0]
  if (!SEQUENCES.has(definition)) return undefined
  return children.find((child) => !INCIDENTAL.has(child.definition) && child.definition?.kind !== 'service')
}

function unaskedAction(node: Outline | undefined): Outline | undefined {
  if (!node?.definition) return undefined
  if (node.definition.kind === 'action') return 'lower' in node.definition ? undefined : node
  if (UNORDERED.has(node.definition)) return node.children.map(unaskedAction).find(Boolean)
  return unaskedAction(SELECTORS.has(node.definition) ? node.children[0] : firstOf(node))
}

function opensWithGuard(node: Outline | undefined): boolean {
  if (!node || node.definition === builtIns.guard) return node !== undefined
  return opensWithGuard(node.definition?.kind === 'decorator' ? node.children[0] : firstOf(node))
}

export function warnOfTraps({ linked, definition, params, children }: Outline): void {
  const { node, report } = linked
  for (const name of Object.keys(node)) {
    if (!definition || !Object.hasOwn(definition.params as object, name) || NODE_FIELDS.includes(name)) continue
    report.at(name).warning(`${quote(name)} has no effect here. Move it into "params".`)
  }
  if (definition === builtIns.cooldown && params && params.after !== 'success' && opensWithGuard(children[0])) {
    report.warning('It begins to cool even when the guard below it refuses. Put the guard above the cooldown.')
  }
  if (!REACTIVE.has(definition) || params?.preempt !== 'beforeStart') return
  for (const branch of children.slice(0, -1)) {
    unaskedAction(branch)?.linked.report.warning(
      `No condition comes before this action, so it starts on every tick on which ${quote(node.id)} runs a later ` +
        'child, and halts that child. Put a condition or a guard before it, or set "preempt" to "afterTick".',
    )
  }
}
