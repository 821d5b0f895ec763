import type { Findings } from '../../../debug/link/search.ts'
import type { Position } from '../../../debug/link/time-travel.ts'
import type { Difference } from '../../../debug/record/difference.ts'
import type { NodeRef } from '../../../debug/reports.ts'
import { messageOf } from '../../../engine/base/index.ts'
import type { Document } from '../../../engine/index.ts'
import type { Connection } from '../link/connection.ts'
import type { Rewind } from './rewind.ts'
import { Store } from './store.ts'

export type Comparison = {
  /** All the editor's trees, as they were when the user asked. */
  documents: readonly Document[]
} & (
  | { fault: string }
  | {
      from: number
      to: number
      difference: Difference | undefined
      /** A new future has replaced some of the ticks that were compared. */
      isVoid: boolean
    }
)

export interface SearchesState {
  underWay: { kind: 'comparison' | 'entry'; progress: number } | undefined
  comparison: Comparison | undefined
  /** Why the last search for an entry led nowhere. */
  miss: { entity: number; node: NodeRef; message: string } | undefined
}

const IDLE: SearchesState = { underWay: undefined, comparison: undefined, miss: undefined }

/** Of files whose trees have one name, only the open one can be meant. */
const withoutTwins = (documents: readonly Document[], open: Document | undefined): Document[] =>
  documents.filter((each) => each === open || !documents.some((other) => other !== each && other.name === each.name))

/** The questions that the game answers by replaying its recording, one at a time. */
export class Searches {
  readonly store = new Store(IDLE)
  /** Counts those that have begun or been cancelled, so that a late answer is known as such. */
  private turn = 0

  constructor(private readonly connection: Connection) {}

  async compare(documents: readonly Document[], open: Document | undefined): Promise<void> {
    this.store.set({ comparison: undefined })
    try {
      const span = this.connection.call('beginComparing', withoutTwins(documents, open))
      const found = await this.follow('comparison', span)
      if (found)
        this.store.set({ comparison: { documents, ...(await span), difference: found.difference, isVoid: false } })
    } catch (error) {
      this.store.set({ comparison: { documents, fault: messageOf(error) } })
    }
  }

  /** Resolves to a tick other than the one shown, if there is one to go to. */
  async findEntry(entity: number, node: NodeRef, rewind: Rewind): Promise<number | undefined> {
    const miss = (message: string): undefined => {
      this.store.set({ miss: { entity, node, message } })
    }
    this.store.set({ miss: undefined })
    try {
      const found = await this.follow('entry', this.connection.call('beginFindingEntry', entity, node))
      if (!found) return undefined
      if (found.entry === undefined) return miss('It did not enter that node in the kept ticks up to this one.')
      if (rewind.isInPast && found.entry === rewind.aim)
        return miss('It entered that node in this very tick. For an earlier time, go one tick back first.')
      return found.entry
    } catch (error) {
      return miss(messageOf(error))
    }
  }

  take(position: Position | undefined): void {
    const { comparison, miss } = this.store.state
    if (miss && position?.hasJumped) this.store.set({ miss: undefined })
    if (!comparison || 'fault' in comparison || comparison.isVoid) return
    const { tick = comparison.to } = comparison.difference ?? {}
    if (!position || (position.voidAfter ?? tick) < tick)
      this.store.set({ comparison: { ...comparison, isVoid: true } })
  }

  cancel(): void {
    if (!this.store.state.underWay) return
    this.turn++
    this.store.set({ underWay: undefined })
    // It fails only where the game has gone, and the search with it.
    this.connection.call('cancelSearch').catch(() => {})
  }

  clear(): void {
    this.turn++
    this.store.set(IDLE)
  }

  /** Resolves to undefined if it is cancelled, or another takes its place. */
  private async follow(kind: 'comparison' | 'entry', beginning: Promise<unknown>): Promise<Findings | undefined> {
    const turn = ++this.turn
    this.store.set({ underWay: { kind, progress: 0 } })
    try {
      await beginning
      while (turn === this.turn) {
        const state = await this.connection.call('advanceSearch')
        if (turn !== this.turn) break
        if (state.isDone) return state
        this.store.set({ underWay: { kind, progress: state.progress } })
      }
    } catch (error) {
      if (turn === this.turn) throw error
    } finally {
      if (turn === this.turn) this.store.set({ underWay: undefined })
    }
    return undefined
  }
}
