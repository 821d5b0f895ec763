import type { Position } from '../../../debug/link/time-travel.ts'
import { messageOf } from '../../../engine/base/index.ts'
import { isEqual } from '../../model/is-equal.ts'
import type { Connection } from '../link/connection.ts'
import { Store } from './store.ts'

export interface RewindState {
  /** Undefined if the game has no recorder. */
  position: Position | undefined
  /** Where the user has sent the game, until it is there. */
  wanted: number | 'present' | undefined
  /** Why the game could not go there. */
  fault: string | undefined
}

const NO_RECORDER: RewindState = { position: undefined, wanted: undefined, fault: undefined }

/** Where the game stands in its recording, and the way to another tick. */
export class Rewind {
  readonly store = new Store(NO_RECORDER)
  private journey: Promise<boolean> | undefined

  constructor(
    private readonly connection: Connection,
    private readonly glance: () => Promise<void>,
  ) {}

  get isInPast(): boolean {
    const { position } = this.store.state
    return position !== undefined && position.tick < position.lastTick
  }

  /** The tick that the game is at, or on its way to. */
  get aim(): number {
    const { position, wanted } = this.store.state
    const { tick, firstTick, lastTick } = position!
    return wanted === 'present' ? lastTick : Math.max(firstTick, Math.min(lastTick, wanted ?? tick))
  }

  take(position: Position | undefined): void {
    if (!isEqual(position, this.store.state.position)) this.store.set({ position })
  }

  /** A seek can take as long as many frames, so of the ticks that are wanted meanwhile only the newest is sent. */
  seek(tick: number | 'present'): Promise<boolean> {
    this.store.set({ wanted: tick })
    return (this.journey ??= this.travel())
  }

  /** Sends no further seek. */
  giveUp(): void {
    this.store.set({ wanted: undefined, fault: undefined })
  }

  clear(): void {
    this.store.set(NO_RECORDER)
  }

  private async travel(): Promise<boolean> {
    const { store, connection } = this
    let fault: string | undefined
    for (let sent = store.state.wanted; sent !== undefined; sent = store.state.wanted) {
      const call = sent === 'present' ? connection.call('seekPresent') : connection.call('seek', sent)
      fault = await call.then(this.glance).then(() => undefined, messageOf)
      if (connection.store.state.isAttached) store.set({ fault })
      if (store.state.wanted === sent) store.set({ wanted: undefined })
    }
    this.journey = undefined
    return fault === undefined
  }
}
