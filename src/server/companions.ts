// What must go into a world together with some edits, for the sake of trees that it does not run yet.
import { formatProblem, quote, type Document, type Problem } from '../engine/base/index.ts'
import { treesUsedBy } from '../engine/format/index.ts'
import { validateTree } from '../engine/live/index.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import { documentsIn } from '../engine/runtime/index.ts'
import { sourcesOf, treesOf } from './running-trees.ts'

type Library = ReadonlyMap<string, Document>

/** These documents and all that they use, however indirectly. */
function withSubtrees(documents: readonly Document[], library: Library): Document[] {
  const all = new Map(documents.map((document) => [document.name, document]))
  for (const document of all.values())
    for (const name of treesUsedBy(document)) if (!all.has(name) && library.has(name)) all.set(name, library.get(name)!)
  return [...all.values()]
}

function errorsOf(document: Document, library: Library, nodes?: NodeDefinitions): Problem[] {
  const subtrees = withSubtrees([document], library).slice(1)
  return validateTree(document, { subtrees, nodes }).filter(({ severity }) => severity === 'error')
}

const overlaid = (library: Library, documents: readonly Document[]): Library =>
  new Map([...library, ...documents.map((document) => [document.name, document] as const)])

/**
 * Adds the files that the edits use and the world has never run, and the edits of idle trees that cannot do without
 * them. Throws if they break an idle tree, since the game's `addBehavior` would throw later. `held` is what the game is
 * taken to have of each tree, and `folder` what the files hold now.
 */
export function withCompanions(world: object, edits: readonly Document[], held: Library, folder: Library): Document[] {
  const running = documentsIn(sourcesOf(world))
  const idle = new Map([...folder].filter(([name]) => !running.has(name)))
  const kits = Array.from(new Set(treesOf(world).map(({ kit }) => kit.nodes)), (nodes) => Object.fromEntries(nodes))
  const before = new Map([...held, ...running])
  let documents = withSubtrees(edits, idle)
  for (const [name, edit] of idle) {
    const old = before.get(name)
    if (!old || documents.includes(edit)) continue
    const isUser = withSubtrees([old], before).some((used) => documents.some((each) => each.name === used.name))
    const errors = isUser ? errorsOf(old, overlaid(before, documents)) : []
    if (errors.length === 0 || errorsOf(old, before).length > 0) continue
    documents = withSubtrees([...documents, edit], idle)
    if (!kits.some((nodes) => errorsOf(edit, overlaid(before, documents), nodes).length === 0))
      throw new Error(
        `It breaks ${quote(name)}, which the game may run later.\n${errors.map(formatProblem).join('\n')}`,
      )
  }
  return documents
}
