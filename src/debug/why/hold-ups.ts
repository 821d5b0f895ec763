import type { Obstacle } from '../reports.ts'
import type { Inquiry, NodeType } from './inquiry.ts'
import { allOf } from './wording.ts'

const CHOOSERS: readonly NodeType[] = [
  'selector',
  'reactiveSelector',
  'reactiveSequence',
  'utilitySelector',
  'ifElse',
  'switch',
]

/** The highest running nodes below this one that would hold a halt up. */
function holdersBelow(inquiry: Inquiry, node: number): number[] {
  return inquiry.shape.children[node]
    .filter((child) => inquiry.isRunning(child))
    .flatMap((child) =>
      ['uninterruptible', 'windDown'].includes(inquiry.typeOf(child)) ? child : holdersBelow(inquiry, child),
    )
}

function waitingWords(inquiry: Inquiry, holders: readonly number[]): string {
  const named = holders.map((holder) => {
    const ends = inquiry.runningEnds(holder).map((end) => inquiry.name(end))
    return `the ${inquiry.typeOf(holder)} ${inquiry.name(holder)} (at ${allOf(ends)})`
  })
  return `for ${allOf(named)} to end`
}

/** The halts that are being held up at a node or above it. */
export function heldHalts(inquiry: Inquiry, node: number): Obstacle[] {
  if (node < 0) return []
  const above = heldHalts(inquiry, inquiry.shape.parent[node])
  const holders = inquiry.isRunning(node) ? holdersBelow(inquiry, node) : []
  if (holders.length === 0 || !inquiry.hasState(node, 'awaited') || !inquiry.state(node, 'awaited')) return above
  const message = `${inquiry.title(node)} is halting what it ran, and waits ${waitingWords(inquiry, holders)}.`
  return [...above, inquiry.obstacle(holders[0], 'order', message)]
}

/** For a node that is not running: the halt that would be held up if its turn came. */
export function comingHold(inquiry: Inquiry, node: number): Obstacle[] {
  const { parent } = inquiry.shape
  let branch = node
  while (branch > 0 && !inquiry.isRunning(parent[branch])) branch = parent[branch]
  const chooser = parent[branch]
  if (branch === 0 || !CHOOSERS.includes(inquiry.typeOf(chooser))) return []
  const holders = holdersBelow(inquiry, chooser)
  if (holders.length === 0) return []
  const message = `Before it turns to ${inquiry.name(branch)}, ${inquiry.name(chooser)} must wait ${waitingWords(inquiry, holders)}.`
  return [inquiry.obstacle(holders[0], 'order', message)]
}
