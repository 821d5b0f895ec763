import { checkOptions } from '../../base/options.ts'
import { quote } from '../../base/wording.ts'
import type { Pool } from '../../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../../runtime/runtime.ts'
import { ByteWriter, zigzag } from './bytes.ts'
import { blankRow, hasChanges, writeChanges, type Row } from './fields.ts'
import type { Layout } from './layout.ts'
import { beginMessage, endMessage, Op, OPS } from './message.ts'
import { PoseWriter, type PoseOptions, type PoseSteps } from './pose-writer.ts'
import { Sampler } from './sampler.ts'

/** The server's end of the stream to one client. */
export interface BehaviorSender {
  /**
   * The next message, which makes the client see just these agents as they are now. Ids that run no tree are passed
   * over. The first message is a full state, and each later one has only what has changed since the one before.
   */
  encode(eids: Iterable<number>): Uint8Array<ArrayBuffer>
  /** Makes the next message a full state, which a receiver takes whatever it has missed. */
  restart(): void
}

// What the client holds. `seenAt` is the latest message for which it was compared with the world.

interface SentRow {
  row: Row
  seenAt: number
}

interface SentTree {
  index: number
  layout: Layout
  shared: SentRow
  groups: Map<number, SentRow>
}

interface SentAgent extends SentRow {
  tree: SentTree
  id: number
  generation: number
  pose: PoseSteps
}

/** It compares values, and hears of no events. So the tick pays nothing, and no load, restore or reload can fool it. */
class Sender implements BehaviorSender {
  private readonly writer = new ByteWriter()
  /** By index. */
  private readonly agents = new Map<number, SentAgent>()
  private trees: SentTree[] = []
  private sources = new WeakMap<Pool, { sampler: Sampler; tree: SentTree }>()
  private sequence = 0
  private follows: number | undefined
  private lastId = 0

  constructor(
    private readonly runtime: Runtime,
    private readonly poses: PoseWriter | undefined,
  ) {}

  restart(): void {
    this.follows = undefined
  }

  encode(eids: Iterable<number>): Uint8Array<ArrayBuffer> {
    const { agents, writer, follows } = this
    if (typeof (eids as Partial<Iterable<number>> | undefined)?.[Symbol.iterator] !== 'function')
      throw new TypeError(`encode takes the ids of the agents that the client may see, not ${quote(eids)}.`)
    this.runtime.checkIdle('Encoding a message')
    if (follows === undefined) this.forgetClient()
    // Should the caller's iterator throw, the rows would be ahead of the client's.
    this.restart()
    beginMessage(writer, { sequence: ++this.sequence, follows })
    this.lastId = 0
    let seen = 0
    for (const id of eids) if (this.writeAgent(id)) seen++
    if (seen < agents.size) this.writeLeavers()
    if (this.poses) {
      this.poses.begin(writer, follows === undefined)
      for (const [eid, { pose }] of agents) this.poses.write(writer, eid, pose)
    }
    const { bytes, checksum } = endMessage(writer)
    this.follows = checksum
    return bytes
  }

  private forgetClient(): void {
    this.agents.clear()
    this.trees = []
    this.sources = new WeakMap()
  }

  /** False if there is no such agent, or it was listed before. */
  private writeAgent(id: number): boolean {
    const { roster, environment } = this.runtime
    const eid = environment.ids.indexOf(id)
    // Between ticks, no agent is in a nursery.
    const pool = roster.storeOf(eid) as Pool | undefined
    const known = this.agents.get(eid)
    if (!pool || known?.seenAt === this.sequence) return false
    const { sampler, tree } = this.sources.get(pool) ?? this.addSource(pool)
    pool.turnTo(roster.slotOf(eid))
    this.writeWorldKeys(sampler, tree, pool.group.index)

    const fields = tree.layout.fields.agent
    const now = sampler.read('agent')
    const generation = environment.generations.of(eid)
    const isKnown = known?.generation === generation && known.id === id
    if (isKnown && known.tree === tree) {
      known.seenAt = this.sequence
      if (!hasChanges(known.row, now)) return true
      this.beginAgent(Op.Change, eid)
      writeChanges(this.writer, fields, known.row, now)
    } else {
      const row = blankRow(fields)
      this.agents.set(eid, {
        row,
        seenAt: this.sequence,
        tree,
        id,
        generation,
        pose: isKnown ? known.pose : [0, 0, 0, 0],
      })
      const op = isKnown ? Op.Swap : id === eid ? Op.Enter : Op.EnterAs
      this.beginAgent(op, eid)
      if (op === Op.EnterAs) this.writer.word(id)
      this.writer.uint(tree.index)
      writeChanges(this.writer, fields, row, now)
    }
    return true
  }

  private writeLeavers(): void {
    for (const [eid, { seenAt }] of this.agents) {
      if (seenAt === this.sequence) continue
      this.beginAgent(Op.Leave, eid)
      this.agents.delete(eid)
    }
  }

  private beginAgent(op: Op, eid: number): void {
    this.writer.uint(op + OPS * zigzag(eid - this.lastId))
    this.lastId = eid
  }

  private writeWorldKeys(sampler: Sampler, tree: SentTree, group: number): void {
    const { fields } = tree.layout
    if (tree.shared.seenAt !== this.sequence) this.writeWorldRow('shared', tree.shared, sampler, tree, group)
    if (fields.group.length === 0) return
    let sent = tree.groups.get(group)
    if (!sent) tree.groups.set(group, (sent = { row: blankRow(fields.group), seenAt: 0 }))
    if (sent.seenAt !== this.sequence) this.writeWorldRow('group', sent, sampler, tree, group)
  }

  private writeWorldRow(
    scope: 'shared' | 'group',
    sent: SentRow,
    sampler: Sampler,
    tree: SentTree,
    group: number,
  ): void {
    const now = sampler.read(scope)
    sent.seenAt = this.sequence
    if (!hasChanges(sent.row, now)) return
    this.writer.uint((scope === 'group' ? Op.Group : Op.Shared) + OPS * tree.index)
    if (scope === 'group') this.writer.uint(group)
    writeChanges(this.writer, tree.layout.fields[scope], sent.row, now)
  }

  private addSource(pool: Pool): { sampler: Sampler; tree: SentTree } {
    const sampler = new Sampler(pool)
    const { name, revision } = sampler.layout
    const tree = this.trees.find(({ layout }) => layout.name === name && layout.revision === revision)
    const source = { sampler, tree: tree ?? this.writeTree(sampler.layout) }
    this.sources.set(pool, source)
    return source
  }

  private writeTree(layout: Layout): SentTree {
    const shared = { row: blankRow(layout.fields.shared), seenAt: 0 }
    const tree: SentTree = { index: this.trees.length, layout, shared, groups: new Map() }
    this.trees.push(tree)
    this.writer.uint(Op.Tree)
    this.writer.text(layout.name)
    this.writer.word(layout.revision)
    return tree
  }
}

/** Make one for each connection. It needs no clean-up. */
export function createBehaviorSender(world: object, options: PoseOptions = {}): BehaviorSender {
  checkOptions('createBehaviorSender', options, ['position', 'heading', 'precision'])
  const hasPoses = Object.values(options).some((value) => value !== undefined)
  return new Sender(runtimeOf(world), hasPoses ? new PoseWriter(options) : undefined)
}
