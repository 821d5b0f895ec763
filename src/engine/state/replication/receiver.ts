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
import { Glide, poseOf, type Pose } from './poses.ts'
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
  /** Where the latest message put the agent. Undefined if the client does not see it, or the sender has no positions. */
  getPose(eid: number): Pose | undefined
  /** Where to draw the agent: on its way to that pose, which it reaches `smoothing` seconds after the message. */
  getSmoothPose(eid: number): Pose | undefined
  /** Moves the smooth poses on by so many seconds. Call it once for each frame that you draw. */
  advance(dt: number): void
}

function checkSeconds(what: string, seconds: number): void {
  if (!(Number.isFinite(seconds) && seconds >= 0))
    throw new RangeError(`${what} must be a number of seconds, 0 or more, not ${quote(seconds)}.`)
}

const layoutKey = (name: string, revision: number): string => `${revision} ${name}`

class Receiver implements BehaviorReceiver {
  private documents = new Map<string, Document>()
  /** By `layoutKey`. Old revisions stay, since the server may not have reloaded yet. */
  private readonly layouts = new Map<string, Layout>()
  private replica = new Replica()
  private sequence = 0
  private checksum: number | undefined
  /** By id. */
  private readonly glides = new Map<number, Glide>()
  private now = 0

  constructor(private readonly smoothing: number) {}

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
    if (replica.precision !== undefined) this.aimGlides(received)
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

  getPose(eid: number): Pose | undefined {
    const { agents, precision } = this.replica
    const agent = agents.get(eid)
    return agent && precision !== undefined ? poseOf(agent.pose, precision) : undefined
  }

  getSmoothPose(eid: number): Pose | undefined {
    return this.glides.get(eid)?.at(this.now)
  }

  advance(dt: number): void {
    checkSeconds('The dt of advance', dt)
    this.now += dt
  }

  /** One who enters starts where it is, even if its id was another's a moment ago. */
  private aimGlides({ left, entered }: Received): void {
    for (const eid of left) this.glides.delete(eid)
    for (const eid of entered) this.glides.set(eid, new Glide(this.getPose(eid)!, this.smoothing))
    for (const eid of this.replica.moved) this.glides.get(eid)?.aim(this.getPose(eid)!, this.now)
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

/**
 * `trees` are the server's, compiled, as programs, or as documents with their subtrees. The game's nodes are not needed.
 * `smoothing` is in seconds, 0.1 by default. Twice the time between messages suits most games.
 */
export function createBehaviorReceiver(options: { trees: Trees; smoothing?: number }): BehaviorReceiver {
  checkOptions('createBehaviorReceiver', options, ['trees', 'smoothing'])
  const { smoothing = 0.1 } = options
  checkSeconds('"smoothing"', smoothing)
  const receiver = new Receiver(smoothing)
  receiver.addTrees(options.trees)
  return receiver
}
