import { Variable } from '../../engine/program/index.ts'
import type { Obstacle } from '../reports.ts'
import type { Inquiry } from './inquiry.ts'
import { readExpressions } from './reading.ts'

// What only the next tick can tell. It is reported as such, never guessed.

export const isDoubt = ({ kind }: Obstacle): boolean => kind === 'unknown'

/** For the game's own decorator or composite. `question` completes "the debugger cannot know". */
export const ownCodeDoubt = (inquiry: Inquiry, node: number, question: string): Obstacle =>
  inquiry.obstacle(
    node,
    'unknown',
    `${inquiry.title(node)} is the game's own code, so the debugger cannot know ${question}.`,
  )

function keysAskedBy(inquiry: Inquiry, node: number): Variable[] {
  const type = inquiry.typeOf(node)
  if (type === 'guard' || type === 'check' || type === 'ifElse') return inquiry.readWhen(node).keys
  if (type === 'utilitySelector') return inquiry.readScores(node).flatMap(({ keys }) => keys)
  if (type === 'own condition') return inquiry.readCondition(node).keys
  if (type === 'set' || type.startsWith('own')) return []
  return Object.values(inquiry.shape.origins[node].params ?? {})
    .flat()
    .filter((param) => param instanceof Variable)
}

/** If a `set` on the way to a node changes a key that the node decides by. */
export function changedKeyDoubt(inquiry: Inquiry, node: number): Obstacle | undefined {
  const { setters } = inquiry
  if (setters.size === 0) return undefined
  const key = keysAskedBy(inquiry, node).find(({ column }) => (setters.get(column) ?? node) < node)
  if (!key) return undefined
  const setter = inquiry.name(setters.get(key.column)!)
  const message = `${inquiry.title(node)} reads ${key.name} after ${setter} has set it, so the debugger cannot know what it will find.`
  return inquiry.obstacle(node, 'unknown', message)
}

function changesNothing(inquiry: Inquiry, node: number, key: Variable): boolean {
  if (!['bool', 'i32', 'f32', 'f64'].includes(key.type)) return false
  const { value: written } = inquiry.shape.origins[node].written.params!
  const [{ value, keys }] = readExpressions(inquiry.pool, node, [written], key.type === 'bool' ? 'boolean' : 'number')
  const stored = key.type === 'f32' ? Math.fround(value) : value
  return stored === inquiry.valueOf(key) && !keys.some(({ column }) => inquiry.setters.has(column))
}

/** Notes that the next tick would pass this `set`. */
export function passSet(inquiry: Inquiry, node: number): void {
  const key = inquiry.param<Variable>(node, 'key')
  if (!inquiry.setters.has(key.column) && !changesNothing(inquiry, node, key)) inquiry.setters.set(key.column, node)
}
