import type { Document } from '../../base/document.ts'
import { checkOptions } from '../../base/options.ts'
import { quote } from '../../base/wording.ts'
import { pathTo } from '../../program/active-path.ts'
import { isProgram, type Program } from '../../program/program.ts'
import type { NodeInfo } from '../../program/tables.ts'
import { compiledOf, isTree, type Tree } from '../../runtime/tree.ts'
import { blankRow, valueIn } from './fields.ts'
import { documentsOf, GROUP_FIELD, layoutsOf, PATH_FIELD, type Layout } from './layout.ts'
import { openMessage, type Header } from './message.ts'
import { Replica, SHARED, worldRowKey, type Received } from './replica.ts'
import { ReplicationError } from './replication-error.ts'

type Trees = readonly (Document | Program | Tree<never>)[]

/** The client's end of the stream from one sender. Agents go by the server's entity ids. */
export interface BehaviorReceiver {
  /** Takes the sender's next message. If it throws a `ReplicationError`, nothing has changed. */
  apply(message: Uint8Array | ArrayBuffer): Received
  /** Learns further trees, or further revisions of known ones. A changed subtree revises its users too. */
  addTrees(trees: Trees): void
  /** The agents that the client sees. */
  getAgents(): number[]
  /** Undefined for an agent that the client does not see. */
  getTreeName(eid: number): string | undefined
  /** What `getActivePath` gave on the server. Empty for an agent that the client does not see. */
  getActivePath(eid: number): NodeInfo[]
  /** A copy of the agent's synced keys, of all scopes. Empty for an agent that the client does not see. */
  readBlackboard(eid: number): Record<string, unknown>
}

const layoutKey = (name: string, revision: number): string => `${revision} ${name}`

class Receiver implements BehaviorReceiver {
  private documents = new Map<string, Document>()
  /** By `layoutKey`. Old revisions stay, since the server may not have reloaded yet. */
  private readonly layouts = new Map<string, Layout>()
  private replica = new Replica()
  private sequence = 0
  private checksum: number | undefined

  addTrees(trees: Trees): void {
    if (!Array.isArray(trees))
      throw new TypeError(`"trees" must be a list of documents or compiled trees, not ${quote(trees)}.`)
    let { documents } = this
    const layouts: Layout[] = []
    const add = (added: readonly Document[]): void => {
      documents = new Map([...documents, ...added.map((document) => [document?.name, document] as const)])
    }
    // Each compiled tree counts as it was compiled, even if another has a different subtree of the same name.
    for (const tree of trees as Trees) {
      const whole = isTree(tree) ? compiledOf(tree) : isProgram(tree) ? tree : undefined
      const added = whole ? documentsOf(whole) : [tree as Document]
      if (whole) layouts.push(...layoutsOf(added))
      add(added)
    }
    layouts.push(...layoutsOf([...documents.values()]))
    this.documents = documents
    for (const layout of layouts) this.layouts.set(layoutKey(layout.name, layout.revision), layout)
    // Labels may have changed within a revision.
    this.replica.trees = this.replica.trees.map(({ name, revision }) => this.findLayout(name, revision))
  }

  apply(message: Uint8Array | ArrayBuffer): Received {
    const { records, checksum, ...header } = openMessage(message)
    this.checkOrder(header)
    const replica = header.follows === undefined ? new Replica() : this.replica
    const received = replica.update(records, (name, revision) => this.findLayout(name, revision))
    // A full state does not say which ids were reused meanwhile.
    if (replica !== this.replica) received.left = this.getAgents()
    this.replica = replica
    this.sequence = header.sequence
    this.checksum = checksum
    return received
  }

  getAgents(): number[] {
    return [...this.replica.agents.keys()]
  }

  getTreeName(eid: number): string | undefined {
    const agent = this.replica.agents.get(eid)
    return agent && this.replica.trees[agent.tree].name
  }

  getActivePath(eid: number): NodeInfo[] {
    const agent = this.replica.agents.get(eid)
    if (!agent) return []
    const { nodes, parents } = this.replica.trees[agent.tree]
    const tips = agent.row[PATH_FIELD] as string
    return pathTo(
      tips.split('').map((tip) => tip.charCodeAt(0)),
      parents,
      nodes,
    )
  }

  readBlackboard(eid: number): Record<string, unknown> {
    const { agents, trees, worldRows } = this.replica
    const agent = agents.get(eid)
    if (!agent) return {}
    const { keys, fields } = trees[agent.tree]
    const rows = {
      agent: agent.row,
      group: worldRows.get(worldRowKey(agent.tree, agent.row[GROUP_FIELD] as number)) ?? blankRow(fields.group),
      shared: worldRows.get(worldRowKey(agent.tree, SHARED)) ?? blankRow(fields.shared),
    }
    return Object.fromEntries(keys.map((key) => [key.name, valueIn(rows[key.scope], key.at, key)]))
  }

  private checkOrder({ sequence, follows }: Header): void {
    if (sequence <= this.sequence) {
      const text = `Message ${sequence} came after message ${this.sequence}. A new sender needs a new receiver.`
      throw new ReplicationError('replay', text)
    }
    if (follows === undefined || (follows === this.checksum && sequence === this.sequence + 1)) return
    const fault = sequence === this.sequence + 1 ? 'is from another sender' : `came before message ${this.sequence + 1}`
    throw new ReplicationError('gap', `Message ${sequence} ${fault}. Have the sender restart.`)
  }

  private findLayout(name: string, revision: number): Layout {
    const layout = this.layouts.get(layoutKey(name, revision))
    if (layout) return layout
    const fault = this.documents.has(name)
      ? "whose nodes or synced keys differ from the client's"
      : 'which the client does not have'
    throw new ReplicationError('revision', `The server runs a tree ${quote(name)} ${fault}. Give it to addTrees.`)
  }
}

/** `trees` are the server's, compiled, as programs, or as documents with their subtrees. The game's nodes are not needed. */
export function createBehaviorReceiver(options: { trees: Trees }): BehaviorReceiver {
  checkOptions('createBehaviorReceiver', options, ['trees'])
  const receiver = new Receiver()
  receiver.addTrees(options.trees)
  return receiver
}
