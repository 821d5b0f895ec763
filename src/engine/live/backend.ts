import type { Tables } from '../program/tables.ts'
import { SUPPORT, type Factory } from '../runtime/support.ts'
import type { Backend } from '../runtime/tree.ts'
import { generate } from '../compiler/codegen/generate.ts'
import type { Probe } from '../compiler/codegen/probe.ts'

// oxlint-disable-next-line no-implied-eval -- evaluating our own generated code is what this back end is for
const evaluate = (source: string): Factory => new Function('pool', 'support', source) as Factory

export function canEvaluate(): boolean {
  try {
    evaluate('')
    return true
  } catch {
    return false
  }
}

// V8 shares compiled code between equal sources, and shared code cannot treat one pool's arrays as constants.
// This count makes each source unique, and affects nothing else.
let sourceCount = 0

export function generatedBackend(tables: Tables, probe?: Probe): Backend {
  const { text } = generate(tables, probe)
  return (pool) => evaluate(`${text}\n// ${sourceCount++}`)(pool, { ...SUPPORT, probe: probe?.state })
}
