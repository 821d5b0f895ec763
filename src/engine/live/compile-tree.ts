import type { NodeDefinitions, NodeKind, WorldOf } from '../program/definitions/definition.ts'
import type { AnyDocument } from '../base/document.ts'
import { checkOptions } from '../base/options.ts'
import type { Problem } from '../base/problem.ts'
import { ProblemList } from '../format/reporter.ts'
import { quote } from '../base/wording.ts'
import { isProgram } from '../program/program.ts'
import { assetKey, type ResolveAsset } from '../program/values.ts'
import { kitOf, link, type LinkOptions } from '../runtime/link.ts'
import { isTree, treeOf, type BackendName, type Compiled, type Kit, type Tree } from '../runtime/tree.ts'
import { Assets } from '../compiler/assets.ts'
import { Catalog } from '../compiler/catalog.ts'
import { chooseBackend } from './choose-backend.ts'
import { compileProgram } from '../compiler/compile-program.ts'
import { flatten } from '../compiler/flatten.ts'

export interface CompileOptions<Nodes extends NodeDefinitions> extends LinkOptions<Nodes> {
  /** The trees that `subtree` nodes may name, in any order. */
  subtrees?: readonly AnyDocument[]
  /** By default generated code, or the interpreter where a Content Security Policy forbids evaluation. */
  backend?: BackendName
}

export const COMPILE_OPTIONS = ['nodes', 'subtrees', 'resolveAsset', 'backend', 'variant'] as const

function documentsOf(document: AnyDocument, subtrees: readonly AnyDocument[]): AnyDocument[] {
  if (!(Symbol.iterator in Object(subtrees)) || typeof subtrees === 'string')
    throw new TypeError(`"subtrees" must be a list of documents, not ${quote(subtrees)}.`)
  const documents = [document, ...subtrees]
  if (documents.some(isTree))
    throw new TypeError('Expected a document, but got a compiled tree. Pass what that was compiled from.')
  if (documents.some(isProgram)) throw new TypeError('Expected a document, but got a program. Give that to linkTree.')
  return documents
}

/**
 * Returns all the problems that `compileTree` would report, without throwing. Without `nodes`, a type that is not built
 * in is only a warning. Without `resolveAsset`, assets are not checked.
 */
export function validateTree(
  document: AnyDocument,
  options: Omit<CompileOptions<NodeDefinitions>, 'backend'> = {},
): Problem[] {
  // It accepts "backend" too, so that one object can serve both functions.
  checkOptions<CompileOptions<NodeDefinitions>>('validateTree', options, COMPILE_OPTIONS)
  const { nodes, subtrees = [], resolveAsset = (id) => id } = options
  const problems = new ProblemList()
  flatten(documentsOf(document, subtrees), new Catalog(nodes ?? {}, !nodes), new Assets(resolveAsset), problems)
  return problems.all
}

/** The node types that a document uses, but that are neither built in nor given. Throws a `TreeError` for other faults. */
export function findMissingNodes(
  document: AnyDocument,
  { nodes = {}, subtrees = [] }: Pick<CompileOptions<NodeDefinitions>, 'nodes' | 'subtrees'>,
): ReadonlyMap<string, NodeKind> {
  const problems = new ProblemList()
  const catalog = new Catalog(nodes, true)
  flatten(documentsOf(document, subtrees), catalog, new Assets((id) => id), problems)
  problems.throwIfFailed()
  return catalog.missing
}

/** `documents` begin with the tree's own. */
export function compileWith(
  kit: Kit,
  documents: readonly AnyDocument[],
  problems: ProblemList,
  remedy?: string,
): Compiled {
  // The compiler asks for assets in order to report them with all other faults. Linking need not ask again.
  const assets = new Map<string, unknown>()
  const { resolveAsset } = kit
  const askAndKeep: ResolveAsset | undefined =
    resolveAsset && ((id, kind) => assets.set(assetKey(id, kind), resolveAsset(id, kind)).get(assetKey(id, kind)))
  const catalog = new Catalog(Object.fromEntries(kit.nodes), false, remedy)
  const { program } = compileProgram(documents, catalog, askAndKeep, problems)
  const linked = link(program, kit, assets)
  return { ...linked, ...chooseBackend(kit.backend, documents[0], linked.tables, problems) }
}

/** `remedy` replaces the usual advice about a node that is not known. */
export function buildTree<Nodes extends NodeDefinitions>(
  document: AnyDocument,
  options: CompileOptions<Nodes>,
  remedy?: string,
): Tree {
  const { subtrees = [], backend } = options
  const kit = { ...kitOf(options), backend, library: documentsOf(document, subtrees) }
  const problems = new ProblemList()
  return treeOf(compileWith(kit, kit.library, problems, remedy), problems.all)
}

/** Checks a document, compiles it and links it. Throws a `TreeError` that lists every error. */
export function compileTree<Nodes extends NodeDefinitions = {}>(
  document: AnyDocument,
  options: CompileOptions<Nodes> = {},
): Tree<WorldOf<Nodes>> {
  checkOptions('compileTree', options, COMPILE_OPTIONS)
  return buildTree(document, options) as Tree<WorldOf<Nodes>>
}
