import { checkOptions, listOf, messageOf, quote, suggestion } from '../engine/base/index.ts'
import { FALSE, read } from '../engine/program/index.ts'
import type { Pool, Runtime } from '../engine/runtime/index.ts'
import { plainBlackboard } from './blackboard.ts'
import { absenceOf } from './find-node.ts'
import type { Formula } from './formula.ts'
import { checkRef } from './node-ref.ts'
import { NodeScope } from './node-scope.ts'
import type { Breakpoint, BreakpointHit, ListedBreakpoint } from './reports.ts'
import { shapeOf } from './shape.ts'
import { Subject } from './subject.ts'
import { EVENT_KINDS, eventOf } from './watch/events.ts'

interface Entry {
  id: number
  breakpoint: Breakpoint
  subject: Subject | undefined
}

/** A breakpoint at one use of its node, in one pool. */
export interface Trap extends Entry {
  event: number
  when: Formula | undefined
}

function compileWhen(pool: Pool, node: number, when: string): Formula {
  const scope = new NodeScope(pool, node)
  const events = pool.tables.named.pendingEvent
  const unknown: string[] = []
  scope.names.event = (name) => {
    if (events.has(name)) return read(events.get(name)!)
    unknown.push(name)
    return FALSE
  }
  const term = scope.compile(when, 'boolean')
  if (unknown.length === 0) return scope.formulaOf(term)
  throw new Error(`The tree never mentions the event ${quote(unknown[0])}.${suggestion(unknown[0], events.keys())}`)
}

/** Throws if the expression does not fit. */
function trapsOf(entry: Entry, pool: Pool): Trap[] {
  const { on, when } = entry.breakpoint
  return shapeOf(pool.compiled)
    .usesOf(entry.breakpoint)
    .map((node) => ({
      ...entry,
      event: eventOf(node, EVENT_KINDS.indexOf(on)),
      when: when === undefined ? undefined : compileWhen(pool, node, when),
    }))
}

/** They are kept by name, so each is set anew in every revision of a tree. */
export class Breakpoints {
  hit: BreakpointHit | undefined
  private readonly entries = new Map<number, Entry>()
  private lastId = 0

  constructor(private readonly runtime: Runtime) {}

  add(given: Breakpoint): number {
    checkRef(given)
    checkOptions('A breakpoint', given, ['tree', 'node', 'on', 'entity', 'when'])
    const breakpoint = { ...given }
    const { on, entity } = breakpoint
    if (!EVENT_KINDS.includes(on))
      throw new TypeError(`"on" must be ${listOf(EVENT_KINDS.map(quote))}, not ${quote(on)}.`)
    const entry = {
      id: this.lastId + 1,
      breakpoint,
      subject: entity === undefined ? entity : new Subject(this.runtime, entity),
    }
    const problem = this.problemOf(entry)
    if (problem !== undefined) throw new Error(problem)
    this.entries.set(entry.id, entry)
    return ++this.lastId
  }

  remove(id: number): void {
    this.entries.delete(id)
  }

  list(): ListedBreakpoint[] {
    return Array.from(this.entries.values(), (entry) => {
      const problem = this.problemOf(entry)
      return { ...entry.breakpoint, id: entry.id, ...(problem !== undefined && { problem }) }
    })
  }

  trapsIn(pool: Pool): Trap[] {
    return [...this.entries.values()].flatMap((entry) => {
      try {
        return trapsOf(entry, pool)
      } catch {
        // A reload has broken its expression. It waits for one that mends it, and `list` tells of it meanwhile.
        return []
      }
    })
  }

  /** The pool's current agent has come to a trap. True if that is a hit. */
  spring({ id, breakpoint, subject, when }: Trap, pool: Pool, tick: number): boolean {
    const eid = pool.entity.index
    if (subject && !subject.is(eid)) return false
    let error: string | undefined
    try {
      if (when && !when.evaluate()) return false
    } catch (thrown) {
      error = messageOf(thrown)
    }
    const entity = pool.environment.ids.idOf(eid)
    if (this.hit) this.hit.others++
    else this.hit = { id, breakpoint: { ...breakpoint }, entity, tick, blackboard: plainBlackboard(pool), others: 0 }
    if (error !== undefined && this.hit.others === 0) this.hit.error = error
    return true
  }

  private problemOf(entry: Entry): string | undefined {
    const { roster } = this.runtime
    if (entry.subject?.exists === false) return `Entity ${entry.subject.id} has been removed.`
    try {
      for (const { pool } of roster.homes.all) trapsOf(entry, pool)
    } catch (error) {
      return messageOf(error)
    }
    return absenceOf(roster, entry.breakpoint)?.message
  }
}
