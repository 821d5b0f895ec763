import { canEvaluate, generatedBackend } from './backend.ts'
import { isWorthGenerating } from '../compiler/codegen/layout.ts'
import { precompiledBackend, precompiledIn } from './precompiled.ts'
import type { AnyDocument } from '../base/document.ts'
import type { ProblemList } from '../format/reporter.ts'
import { quote } from '../base/wording.ts'
import type { Tables } from '../program/tables.ts'
import { interpreterBackend } from '../runtime/interpreter.ts'
import type { Backend, BackendName } from '../runtime/tree.ts'

const STALE =
  'The precompiled code was built with other nodes or subtrees, or for another document, so the interpreter runs this tree.'

export function chooseBackend(
  wanted: BackendName | undefined,
  document: AnyDocument,
  tables: Tables,
  problems: ProblemList,
): { backend: BackendName; start: Backend; evaluates?: true } {
  const interpreter = { backend: 'interpreter', start: interpreterBackend } as const
  if (wanted === 'interpreter') return interpreter
  if (wanted !== undefined && wanted !== 'generated') {
    throw new TypeError(`"backend" must be "generated" or "interpreter", not ${quote(wanted)}.`)
  }
  const precompiled = precompiledIn(document)
  const start = precompiled && precompiledBackend(precompiled, tables)
  if (start) return { backend: 'generated', start }
  // A game that precompiles has a Content Security Policy, and even testing whether that allows evaluation is reported
  // as a violation.
  if (precompiled && wanted === undefined) {
    problems.add({ severity: 'warning', message: STALE, tree: tables.name })
    return interpreter
  }
  if (wanted === undefined && !isWorthGenerating(tables)) return interpreter
  if (canEvaluate()) return { backend: 'generated', start: generatedBackend(tables), evaluates: true }
  if (wanted === undefined) return interpreter
  throw new Error('The "generated" back end needs to evaluate code, which is forbidden here. Use "interpreter".')
}
