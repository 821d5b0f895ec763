import { checkMade } from '../program/definitions/check-definition.ts'
import type { NodeDefinitions, WorldOf } from '../program/definitions/definition.ts'
import { checkOptions } from '../base/options.ts'
import { TreeError, type Problem } from '../base/problem.ts'
import { messageOf, quote } from '../base/wording.ts'
import type { Program, ProgramData } from '../program/program.ts'
import { assetKey, type ResolveAsset } from '../program/values.ts'
import { checkNodes, checkVersion, problemAt } from './check-fit.ts'
import { interpreterBackend } from './interpreter.ts'
import { readProgram } from './read-program.ts'
import { builtBackend, type Factory } from './support.ts'
import { treeOf, type Compiled, type Kit, type Tree } from './tree.ts'

export interface LinkOptions<Nodes extends NodeDefinitions> {
  /** The game's own nodes, by the names that files use. */
  nodes?: Nodes
  /** Turns an asset's id into the value that nodes get, or undefined if there is none. Called once for each asset. */
  resolveAsset?: ResolveAsset
  /** A name that tells trees apart in saves and reloads, if one document is compiled with different nodes or assets. */
  variant?: string
}

export function kitOf({ nodes, resolveAsset, variant }: LinkOptions<NodeDefinitions>): Kit {
  if (variant !== undefined && typeof variant !== 'string')
    throw new TypeError(`"variant" must be text, not ${quote(variant)}.`)
  if (resolveAsset != null && typeof resolveAsset !== 'function')
    throw new TypeError(`"resolveAsset" must be a function, as in (id) => assets[id], not ${quote(resolveAsset)}.`)
  checkMade(nodes ?? {})
  return { variant, nodes: new Map(Object.entries(nodes ?? {})), resolveAsset, backend: undefined, library: [] }
}

/** `assets` are those that have been looked up already, by `assetKey`. */
export function link(program: ProgramData, kit: Kit, assets = new Map<string, unknown>()): Compiled {
  checkNodes(program, kit.nodes)
  const problems: Problem[] = []
  const tables = readProgram(program, kit.nodes, (node, id, kind) => {
    const key = assetKey(id, kind)
    if (assets.has(key)) return assets.get(key)
    let asset: unknown
    let fault = kit.resolveAsset
      ? 'is not one that the game has.'
      : 'cannot be looked up. Pass "resolveAsset" to linkTree.'
    try {
      asset = kit.resolveAsset?.(id, kind)
    } catch (error) {
      fault = `could not be looked up: ${messageOf(error)}`
    }
    if (asset == null) problems.push(problemAt(program, node, `The ${kind ?? 'asset'} ${quote(id)} ${fault}`))
    assets.set(key, asset)
    return asset
  })
  if (problems.length > 0) throw new TreeError(problems)
  const code = program.code as Factory | undefined
  return {
    tables,
    backend: code ? 'generated' : 'interpreter',
    start: code ? builtBackend(code) : interpreterBackend,
    evaluates: false,
    sources: new Map(program.sources),
    kit,
    assets,
  }
}

/** Joins a program to the game's nodes. It needs no compiler and evaluates no code. Throws a `TreeError` if they do not fit. */
export function linkTree<Nodes extends NodeDefinitions = {}>(
  program: Program,
  options: LinkOptions<Nodes> = {},
): Tree<WorldOf<Nodes>> {
  checkOptions('linkTree', options, ['nodes', 'resolveAsset', 'variant'])
  checkVersion(program)
  return treeOf(link(program, kitOf(options)), []) as Tree<WorldOf<Nodes>>
}
