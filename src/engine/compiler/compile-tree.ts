import type { NodeDefinitions, NodeKind, WorldOf } from '../definitions/definition.ts'
import type { AnyDocument } from '../format/document.ts'
import { currentDocument } from '../format/versions.ts'
import { checkOptions } from '../format/options.ts'
import type { Problem } from '../format/problem.ts'
import { readDocument } from '../format/read-document.ts'
import { ProblemList } from '../format/reporter.ts'
import { quote } from '../format/wording.ts'
import { COMPILED, isTree, type BackendName, type Compiled, type Kit, type Tree } from '../runtime/tree.ts'
import { Assets, type ResolveAsset } from './assets.ts'
import { Catalog } from './catalog.ts'
import { nodeMigration } from './former/nodes.ts'
import { chooseBackend } from './choose-backend.ts'
import { Library } from './library.ts'
import { lowerTree, type Flattened } from './lower.ts'

export interface CompileOptions<Nodes extends NodeDefinitions> {
  /** The game's own nodes, by the names that files use. */
  nodes?: Nodes
  /** The trees that `subtree` nodes may name, in any order. */
  subtrees?: readonly AnyDocument[]
  /** Turns an asset's id into the thing that nodes get, or undefined if there is none. Asked once for each asset. */
  resolveAsset?: ResolveAsset
  /** By default generated code, or the interpreter where a Content Security Policy forbids evaluation. */
  backend?: BackendName
  /** Tells saves and reloads which tree this is, where one document is compiled with different nodes or assets. */
  variant?: string
}

export const COMPILE_OPTIONS = ['nodes', 'subtrees', 'resolveAsset', 'backend', 'variant'] as const

function documentsOf(document: AnyDocument, subtrees: readonly AnyDocument[]): AnyDocument[] {
  if (!(Symbol.iterator in Object(subtrees)) || typeof subtrees === 'string')
    throw new TypeError(`"subtrees" must be a list of documents, not ${quote(subtrees)}.`)
  const documents = [document, ...subtrees]
  if (documents.some(isTree))
    throw new TypeError('Expected a document, but got a compiled tree. Pass what that was compiled from.')
  return documents
}

function flatten(
  documents: readonly unknown[],
  catalog: Catalog,
  assets: Assets,
  problems: ProblemList,
): Flattened | undefined {
  // A game may pass all its trees as subtrees, the main one included.
  const checked = [...new Set(documents)].map((document) =>
    readDocument(document, problems, { last: nodeMigration(catalog) }),
  )
  const library = new Library(
    checked.filter((each) => each !== undefined),
    catalog,
  )
  const main = checked[0] && library.open(checked[0])
  return main && lowerTree(main, catalog, library, assets)
}

/**
 * All that `compileTree` would report, without a throw. Without `nodes`, a type that is not built in is only a warning;
 * without `resolveAsset`, assets are not looked for.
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
export function compileWith(kit: Kit, documents: readonly AnyDocument[], problems: ProblemList): Compiled {
  const assets = new Assets(kit.resolveAsset)
  const flattened = flatten(documents, new Catalog(Object.fromEntries(kit.nodes)), assets, problems)
  problems.throwIfFailed()
  const { tables, origin } = flattened!
  const { backend, start, evaluates = false } = chooseBackend(kit.backend, documents[0], tables, problems)
  const used = new Set(tables.nodes.info.map((info) => info.tree))
  const given = documents.map(currentDocument).filter(({ name }) => used.has(name))
  // As text, so that what the game does to a document afterwards cannot leak into a later reload.
  const sources = new Map(given.map((each) => [each.name, JSON.stringify(each)]))
  return { tables, backend, start, evaluates, origin, sources, kit, assets: assets.found }
}

/** Checks a document and flattens it. Throws a `TreeError` that lists every fault. */
export function compileTree<Nodes extends NodeDefinitions = {}>(
  document: AnyDocument,
  options: CompileOptions<Nodes> = {},
): Tree<WorldOf<Nodes>> {
  checkOptions('compileTree', options, COMPILE_OPTIONS)
  const { nodes, subtrees = [], resolveAsset, backend, variant } = options
  if (variant !== undefined && typeof variant !== 'string')
    throw new TypeError(`"variant" must be text, not ${quote(variant)}.`)
  const library = documentsOf(document, subtrees)
  const kit: Kit = { variant, nodes: new Map(Object.entries(nodes ?? {})), resolveAsset, backend, library }
  const problems = new ProblemList()
  const compiled = compileWith(kit, library, problems)
  return Object.freeze({
    name: compiled.tables.name,
    backend: compiled.backend,
    warnings: problems.all,
    [COMPILED]: compiled,
  })
}
