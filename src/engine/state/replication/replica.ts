import { MAX_INDEX } from '../../runtime/blackboard/entities.ts'
import { unzigzag, type ByteReader } from './bytes.ts'
import { readChanges, type Row } from './fields.ts'
import type { Layout } from './layout.ts'
import { Op, OPS } from './message.ts'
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
}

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

  /** Reads all the records before it changes anything, so a throw leaves it as it was. */
  update(records: ByteReader, findLayout: (name: string, revision: number) => Layout): Received {
    const trees = [...this.trees]
    const agents = new Map<number, Agent | undefined>()
    const worldRows = new Map<string, Row>()
    const received: Received = { left: [], entered: [], changed: [] }
    const fieldsOf = (tree: number): Layout['fields'] =>
      trees[tree]?.fields ?? refuseMalformed('it uses a tree that it has not named')

    for (let eid = 0; !records.isAtEnd;) {
      const tag = records.uint()
      const op = (tag % OPS) as Op
      const subject = Math.floor(tag / OPS)
      if (op === Op.Tree) {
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
          agents.set(eid, { id, tree, row: readChanges(records, fieldsOf(tree).agent, base?.row) })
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
    return received
  }
}
