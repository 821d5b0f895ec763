import { castDraft } from 'immer'
import { extractSubtree } from '../extract-subtree.ts'
import { forgetUndoneImports, pathsForNew } from './files.ts'
import { command } from './history.ts'
import { openTree, type Change } from './state.ts'

/** Moves a branch into a new, unsaved tree. */
export const extract =
  (id: string, name: string): Change =>
  (state) => {
    const { main, subtree } = extractSubtree(openTree(state)!, id, name, state.types, Object.values(state.trees))
    const [path] = pathsForNew(state, [subtree])
    // The branch is alone in its new tree, where the old positions mean nothing.
    const nodes = subtree.nodes.map((node) => {
      const { position, ...rest } = node
      return position ? rest : node
    })
    return command(`Extract ${name}`, (trees) => {
      trees[state.path!].nodes = castDraft(main.nodes)
      trees[path] = castDraft({ ...subtree, nodes })
      return { path: state.path, selected: [id] }
    })(forgetUndoneImports(state))
  }
