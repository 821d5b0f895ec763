import type { Cell, Pool } from '../../engine/runtime/index.ts'
import { messageOf } from '../../engine/base/index.ts'
import { type Variable, read, inTurn, TRUE, write, type Term } from '../../engine/program/index.ts'
import { plainValue } from '../blackboard.ts'
import type { Formula } from '../formula.ts'
import { NodeScope } from '../node-scope.ts'

/** What an expression or a condition comes to for the current agent. */
export interface Reading {
  text: string
  /** NaN if it threw. */
  value: number
  /** Its keys, and the calls that it got as far as. */
  values: Record<string, unknown>
  keys: Variable[]
  error?: string
}

/** The text of each call in an expression, in the order in which they close, which is how they are compiled. */
function callsIn(text: string): string[] {
  const calls: string[] = []
  const opened: number[] = []
  for (const { 0: token, index } of text.matchAll(/'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|[\w$\u0080-\uffff]+\s*\(|[()]/g)) {
    if (token.endsWith('(')) opened.push(token === '(' ? -1 : index)
    const start = token === ')' ? opened.pop()! : -1
    if (start >= 0) calls.push(text.slice(start, index + 1))
  }
  return calls
}

export function readingOf(
  text: string,
  formula: Formula,
  keys: Variable[],
  values: Map<string, unknown>,
  inspect?: (cells: readonly Cell[]) => void,
): Reading {
  try {
    return { text, keys, value: formula.evaluate(inspect), values: Object.fromEntries(values) }
  } catch (error) {
    return { text, keys, value: NaN, values: Object.fromEntries(values), error: messageOf(error) }
  }
}

/** Takes all of one node's expressions, in order, since its conditions' states are numbered through them. */
export function readExpressions(
  pool: Pool,
  node: number,
  expressions: readonly unknown[],
  result: 'boolean' | 'number',
): Reading[] {
  const scope = new NodeScope(pool, node)
  const { names, columns } = scope
  const plain = { ...names }
  // An event counts if the agent's next pass will have it.
  names.event = (name) => read(pool.tables.named.sentEvent.get(name)!)

  return expressions.map((written) => {
    const text = typeof written === 'object' ? (written as { key: string }).key : String(written as string)
    const labels = callsIn(text)
    const keys: Variable[] = []
    const values = new Map<string, unknown>()
    const calls: { label: string; isTruth: boolean; reached: number; answer: number }[] = []
    names.key = (name, report): Variable | undefined => {
      const key = plain.key(name, report)
      if (!key) return undefined
      keys.push(key)
      values.set(name, plainValue(pool, key))
      return key
    }
    names.call = (...call) => {
      const { type, term } = plain.call(...call) as { type: 'boolean' | 'number'; term: Term }
      const [reached, answer] = [columns.addScratch(), columns.addScratch()]
      calls.push({ label: labels[calls.length] ?? `${call[0]}()`, isTruth: type === 'boolean', reached, answer })
      return { type, term: inTurn(write(reached, TRUE), write(answer, term)) }
    }
    return readingOf(text, scope.formulaOf(scope.compile(written, result)), keys, values, (cells) => {
      for (const { label, isTruth, reached, answer } of calls)
        if (cells[reached].value) values.set(label, isTruth ? cells[answer].value !== 0 : cells[answer].value)
    })
  })
}
