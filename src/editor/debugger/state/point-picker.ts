import type { PickRequest } from '../../../debug/link/picking.ts'
import type { Connection } from '../link/connection.ts'
import { Store } from './store.ts'

/** Asks the game for the points that the user clicks, for one field at a time. */
export class PointPicker {
  readonly store = new Store<{ request: PickRequest | undefined }>({ request: undefined })

  constructor(
    private readonly connection: Connection,
    private readonly attempt: (work: Promise<unknown>) => Promise<void>,
  ) {}

  readonly pick = async (request: PickRequest, signal: AbortSignal): Promise<number[][] | undefined> => {
    const isCurrent = (): boolean => this.store.state.request === request
    this.store.set({ request })
    signal.addEventListener('abort', () => isCurrent() && this.end(false))
    const points = this.connection.call('pickPoints', request)
    await this.attempt(points)
    if (isCurrent()) this.store.set({ request: undefined })
    return points.catch(() => undefined)
  }

  end(keepsPoints: boolean): void {
    void this.attempt(this.connection.call('endPicking', keepsPoints))
  }
}
