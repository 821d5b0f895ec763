import { canEvaluate, generatedBackend } from '../codegen/backend.ts'
import type { NodeDefinitions, WorldOf } from '../definitions/definition.ts'
import type { Document } from '../format/document.ts'
import { readDocument } from '../format/read-document.ts'
import { ProblemList } from '../format/reporter.ts'
import { quote } from '../format/wording.ts'
import { interpreterBackend } from '../runtime/interpreter.ts'
import { COMPILED, type BackendName, type Tree } from '../runtime/tree.ts'
import { Catalog } from './catalog.ts'
import { Library } from './library.ts'
import { lowerTree } from './lower.ts'

export interface CompileOptions<Nodes extends NodeDefinitions> {
  /** The game's own nodes, by the names that files use. */
  nodes?: Nodes
  /** The trees that `subtree` nodes may name, in any order. */
  subtrees?: readonly Document[]
  /** By default generated code, or the interpreter where a Content Security Policy forbids evaluation. */
  backend?: BackendName
}

function chooseBackend(wanted: BackendName | undefined): BackendName {
  if (wanted === 'interpreter') return wanted
  if (wanted !== undefined && wanted !== 'generated') {
    throw new TypeError(`"backend" must be "generated" or "interpreter", not ${quote(wanted)}.`)
  }
  if (canEvaluate()) return 'generated'
  if (wanted === undefined) return 'interpreter'
  throw new Error('The "generated" back end needs to evaluate code, which is forbidden here. Use "interpreter".')
}

/** Checks a document and flattens it. Throws a `TreeError` that lists every fault. */
export function compileTree<Nodes extends NodeDefinitions = {}>(
  document: Document,
  { nodes, subtrees = [], backend: wanted }: CompileOptions<Nodes> = {},
): Tree<WorldOf<Nodes>> {
  const backend = chooseBackend(wanted)
  const catalog = new Catalog(nodes ?? {})
  const problems = new ProblemList()
  // A game may pass all its trees as subtrees, this one included.
  const [main, ...others] = [...new Set([document, ...subtrees])].map((each) => readDocument(each, problems))
  const library = new Library(
    [main, ...others].filter((each) => each !== undefined),
    catalog,
  )
  const linked = main && library.open(main)
  const tables = linked && lowerTree(linked, catalog, library)
  problems.throwIfFailed()
  const start = backend === 'generated' ? generatedBackend(tables!) : interpreterBackend
  return Object.freeze({ name: tables!.name, backend, warnings: problems.all, [COMPILED]: { tables: tables!, start } })
}
