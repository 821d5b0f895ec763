import type { AnyDocument } from './format/document.ts'
import { currentDocument } from './format/parse-tree.ts'
import { COMPILED, type Tree } from './runtime/tree.ts'
import { reloadTree as reloadCurrent, type Reloaded } from './snapshot/reload.ts'

/**
 * Replaces the tree of the same name under its running agents, and in every tree that uses it as a subtree.
 * A document is compiled with the options of the trees that it changes. If anything is wrong, nothing changes.
 */
export function reloadTree<World extends object>(world: World, tree: Tree<NoInfer<World>> | AnyDocument): Reloaded {
  const isCompiled = COMPILED in Object(tree)
  return reloadCurrent(world, isCompiled ? (tree as Tree<World>) : currentDocument(tree as AnyDocument))
}
