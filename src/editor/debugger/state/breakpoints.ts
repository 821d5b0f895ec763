import { nameOfRef } from '../../../debug/node-ref.ts'
import type { Breakpoint, NodeRef } from '../../../debug/reports.ts'
import { messageOf } from '../../../engine/base/index.ts'
import type { Connection } from '../link/connection.ts'
import { Store } from './store.ts'

const STORAGE_KEY = 'hordetree:breakpoints'

export interface ListedBreakpoint {
  breakpoint: Breakpoint
  isEnabled: boolean
  /** Why it cannot be hit at present. */
  fault?: string
}

export const identityOf = ({ tree, node, on, entity, when }: Breakpoint): string =>
  JSON.stringify([tree, node, on, entity, when])

/** The user's breakpoints. They outlast the game's page, and the editor's too, which reloads with it in a frame. */
export class Breakpoints {
  readonly store = new Store<{ list: readonly ListedBreakpoint[] }>({
    list: JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as ListedBreakpoint[],
  })
  /** The game's id for each that it has been sent. */
  private readonly placed = new Map<string, Promise<number>>()

  constructor(private readonly connection: Connection) {
    connection.onEvent((event) => event === 'gone' && this.placed.clear())
  }

  /** Rejects with the game's reason, and then lists nothing. */
  async add(breakpoint: Breakpoint): Promise<void> {
    await this.place(breakpoint)
    if (this.find(breakpoint)) this.change(breakpoint, { isEnabled: true, fault: undefined })
    else this.keep([...this.store.state.list, { breakpoint, isEnabled: true }])
  }

  remove(breakpoint: Breakpoint): void {
    const listed = this.find(breakpoint)
    this.keep(this.store.state.list.filter((each) => each !== listed))
    this.withdraw(breakpoint)
  }

  /** The next `refresh` sends one that is enabled. */
  setEnabled(breakpoint: Breakpoint, isEnabled: boolean): void {
    this.change(breakpoint, { isEnabled, fault: undefined })
    if (!isEnabled) this.withdraw(breakpoint)
  }

  /** Removes all of a node's, or gives it one on entry. */
  async toggle(node: NodeRef): Promise<void> {
    const own = this.store.state.list.filter(({ breakpoint }) => nameOfRef(breakpoint) === nameOfRef(node))
    for (const { breakpoint } of own) this.remove(breakpoint)
    if (own.length === 0) await this.add({ ...node, on: 'entry' })
  }

  /** Done again and again: a game that has just started may not run a tree yet, and a reload may take a node. */
  async refresh(): Promise<void> {
    const enabled = this.store.state.list.filter(({ isEnabled }) => isEnabled)
    if (enabled.length === 0) return
    const placings = await Promise.allSettled(enabled.map(({ breakpoint }) => this.place(breakpoint)))
    const known = await this.connection.call('breakpoints')
    for (const [index, placing] of placings.entries()) {
      const fault =
        placing.status === 'rejected'
          ? messageOf(placing.reason)
          : known.find(({ id }) => id === placing.value)?.problem
      if (fault !== enabled[index].fault) this.change(enabled[index].breakpoint, { fault })
    }
  }

  private async place(breakpoint: Breakpoint): Promise<number> {
    const identity = identityOf(breakpoint)
    const id = this.placed.get(identity) ?? this.connection.call('addBreakpoint', breakpoint)
    this.placed.set(identity, id)
    try {
      return await id
    } catch (error) {
      if (this.placed.get(identity) === id) this.placed.delete(identity)
      throw error
    }
  }

  private withdraw(breakpoint: Breakpoint): void {
    const placing = this.placed.get(identityOf(breakpoint))
    this.placed.delete(identityOf(breakpoint))
    // Either fails only where the game does not have the breakpoint.
    placing?.then((id) => this.connection.call('removeBreakpoint', id)).catch(() => {})
  }

  private find(breakpoint: Breakpoint): ListedBreakpoint | undefined {
    return this.store.state.list.find((each) => identityOf(each.breakpoint) === identityOf(breakpoint))
  }

  private change(breakpoint: Breakpoint, change: Partial<ListedBreakpoint>): void {
    const listed = this.find(breakpoint)
    this.keep(this.store.state.list.map((each) => (each === listed ? { ...each, ...change } : each)))
  }

  private keep(list: readonly ListedBreakpoint[]): void {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(list))
    this.store.set({ list })
  }
}
