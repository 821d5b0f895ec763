import type { DocumentNode } from '../base/document.ts'
import { MAX_NODES, MAX_TREE_DEPTH } from './limits.ts'
import type { CheckedDocument } from './read-document.ts'
import { readText } from './scalars.ts'
import { quote } from '../base/wording.ts'
import { linkNodes, type LinkedDocument, type LinkedNode } from './structure.ts'

/** The documents that one compilation can draw on, and which of them each `subtree` node means. */
export class Library {
  private readonly documents = new Map<string, CheckedDocument>()
  private readonly measured = new Map<string, { linked: LinkedDocument; size: number }>()
  private readonly targets = new Map<LinkedNode, LinkedDocument>()

  constructor(
    documents: readonly CheckedDocument[],
    private readonly isUse: (node: DocumentNode) => boolean,
  ) {
    for (const checked of documents) {
      const { name } = checked.document
      if (this.documents.has(name)) checked.report.at('name').error(`Two trees are named ${quote(name)}. Rename one.`)
      else this.documents.set(name, checked)
    }
  }

  /** Links a document and all that it uses. Sizes are counted before anything is inlined, so an explosion costs nothing. */
  open(main: CheckedDocument): LinkedDocument | undefined {
    const { linked, size } = this.measure(main, [])
    if (size <= MAX_NODES) return linked
    return main.report.error(`With its subtrees inlined, the tree is over the limit of ${MAX_NODES} nodes.`)
  }

  /** Undefined if the node was reported as faulty. */
  targetOf(node: LinkedNode): LinkedDocument | undefined {
    return this.targets.get(node)
  }

  private measure(checked: CheckedDocument, users: readonly string[]): { linked: LinkedDocument; size: number } {
    const { name } = checked.document
    let result = this.measured.get(name)
    if (!result) {
      const linked = linkNodes(checked)
      const uses = linked.reached.filter(({ node }) => this.isUse(node))
      const size = uses.reduce((sum, use) => sum + this.measureUse(use, [...users, name]), linked.reached.length)
      this.measured.set(name, (result = { linked, size }))
    }
    return result
  }

  private measureUse(use: LinkedNode, users: readonly string[]): number {
    const report = use.report.at('params', 'tree')
    const name = readText(use.node.params?.tree, report)
    if (name === undefined) return 0
    const target = this.documents.get(name)
    if (!target) {
      const others = [...this.documents.keys()].filter((other) => !users.includes(other))
      report.error(
        `No tree is named ${quote(name)}.${report.suggest(name, others) || ' Pass it in "subtrees", or open a folder that holds both.'}`,
      )
    } else if (users.includes(name)) {
      const cycle = [...users.slice(users.indexOf(name)), name]
      report.error(`The subtrees form a cycle: ${cycle.map(quote).join(' → ')}. Remove one of these uses.`)
    } else if (users.length >= MAX_TREE_DEPTH) {
      report.error(`The tree is over the limit of ${MAX_TREE_DEPTH} nodes deep.`)
    } else {
      const { linked, size } = this.measure(target, users)
      this.targets.set(use, linked)
      return size
    }
    return 0
  }
}
