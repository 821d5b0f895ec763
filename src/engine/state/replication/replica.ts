import { MAX_INDEX } from '../../runtime/blackboard/entities.ts'
import { unzigzag, type ByteReader } from './bytes.ts'
import { readChanges, type Row } from './fields.ts'
import type { Layout } from './layout.ts'
import { Op, OPS, POSES_TAG } from './message.ts'
import type { PoseSteps } from './pose-writer.ts'
import { readMoves } from './poses.ts'
import { refuseMalformed } from './replication-error.ts'

/** What one message did, as the server's entity ids. An id that the server has reused is in `left` and `entered`. */
export interface Received {
  left: number[]
  entered: number[]
  /** Those that stayed, and have another tree, path, group or value of an agent key. */
  changed: number[]
}

interface Agent {
  id: number
  /** A place in `trees`. */
  tree: number
  row: Row
  pose: Readonly<PoseSteps>
}

const ORIGIN: Readonly<PoseSteps> = [0, 0, 0, 0]

/** A tree's shared keys go under this group. */
export const SHARED = -1

export const worldRowKey = (tree: number, group: number): string => `${tree} ${group}`

/** A client's copy of what the server has sent. */
export class Replica {
  trees: Layout[] = []
  /** By id. */
  readonly agents = new Map<number, Agent>()
  private readonly byIndex = new Map<number, Agent>()
  /** By `worldRowKey`. One that was never sent is blank. */
  readonly worldRows = new Map<string, Row>()
  /** Undefined if the sender has no positions. */
  precision: number | undefined
  /** The ids of those whose pose the latest message changed. */
  moved: number[] = []

  /** Reads all the records before it changes anything, so a throw leaves it as it was. */
  update(records: ByteReader, findLayout: (name: string, revision: number) => Layout): Received {
    const trees = [...this.trees]
    const agents = new Map<number, Agent | undefined>()
    const worldRows = new Map<string, Row>()
    const received: Received = { left: [], entered: [], changed: [] }
    let { precision } = this
    let moves = new Map<number, PoseSteps>()
    const fieldsOf = (tree: number): Layout['fields'] =>
      trees[tree]?.fields ?? refuseMalformed('it uses a tree that it has not named')

    for (let eid = 0; !records.isAtEnd;) {
      const tag = records.uint()
      const op = (tag % OPS) as Op
      const subject = Math.floor(tag / OPS)
      if (tag === POSES_TAG) {
        precision ??= records.f64()
        moves = readMoves(records, (index) => {
          const agent = agents.has(index) ? agents.get(index) : this.byIndex.get(index)
          return agent?.pose ?? refuseMalformed(`it moves entity ${index}, which the client does not see`)
        })
      } else if (op === Op.Tree) {
        trees.push(findLayout(records.text(), records.word()))
      } else if (op === Op.Shared || op === Op.Group) {
        const key = worldRowKey(subject, op === Op.Group ? records.uint(MAX_INDEX) : SHARED)
        const fields = fieldsOf(subject)[op === Op.Group ? 'group' : 'shared']
        worldRows.set(key, readChanges(records, fields, this.worldRows.get(key)))
      } else {
        eid += unzigzag(subject)
        const known = this.byIndex.get(eid)
        const isNew = op === Op.Enter || op === Op.EnterAs
        if (eid < 0 || eid > MAX_INDEX) refuseMalformed(`no entity can have the id ${eid}`)
        if (agents.has(eid)) refuseMalformed(`it has entity ${eid} twice`)
        if (!known && !isNew) refuseMalformed(`it changes entity ${eid}, which was never sent`)
        if (op === Op.Leave) agents.set(eid, undefined)
        else {
          const id = op === Op.EnterAs ? records.word() | 0 : isNew ? eid : known!.id
          const base = op === Op.Change ? known : undefined
          const tree = base?.tree ?? records.uint()
          const row = readChanges(records, fieldsOf(tree).agent, base?.row)
          agents.set(eid, { id, tree, row, pose: isNew ? ORIGIN : known!.pose })
          received[isNew ? 'entered' : 'changed'].push(id)
        }
        if (known && (op === Op.Leave || isNew)) received.left.push(known.id)
      }
    }

    this.trees = trees
    for (const [key, row] of worldRows) this.worldRows.set(key, row)
    for (const [eid, agent] of agents) {
      const known = this.byIndex.get(eid)
      if (known && known.id !== agent?.id) this.agents.delete(known.id)
      if (agent) this.agents.set(agent.id, agent)
      if (agent) this.byIndex.set(eid, agent)
      else this.byIndex.delete(eid)
    }
    this.precision = precision
    this.moved = []
    for (const [eid, pose] of moves) {
      const agent = this.byIndex.get(eid)!
      agent.pose = pose
      this.moved.push(agent.id)
    }
    return received
  }
}
