import type { Query } from 'bitecs'
import type { Observers } from '../../src/engine/state/index.ts'
import {
  idsOf,
  observersOf,
  queriesOf,
  queryOf,
  replaceObservers,
  type Observable,
  type QueryEvent,
} from './adapter.ts'

type Listener = (eid: number) => void

/**
 * Replaces one of a query's lists of observers. The library's listeners are called first, so the game's cannot stop
 * them.
 */
class Channel implements Observable {
  readonly own: Listener[] = []
  readonly subscribe: Observable['subscribe']

  constructor(
    private readonly games: Observable,
    private readonly shield: Shield,
  ) {
    this.subscribe = games.subscribe
  }

  notify(eid: number): void {
    for (let at = 0; at < this.own.length; at++) this.own[at](eid)
    if (this.shield.isRaised) this.shield.guard(() => this.games.notify(eid))
    else this.games.notify(eid)
  }
}

const NOTHING: readonly unknown[] = []

/**
 * While entities are restored, this catches what the game's observers throw, so that bitECS is not left half way
 * through a change.
 */
export class Shield implements Observers {
  isRaised = false
  private isMuted = false
  private readonly thrown: unknown[] = []

  guard(callback: () => void): void {
    try {
      if (!this.isMuted) callback()
    } catch (error) {
      this.thrown.push(error)
    }
  }

  mute(): void {
    this.isMuted = true
  }

  release(): readonly unknown[] {
    this.isRaised = this.isMuted = false
    return this.thrown.length > 0 ? this.thrown.splice(0) : NOTHING
  }

  channelOf(each: Query, event: QueryEvent): Channel {
    const observable = observersOf(each, event)
    if (observable instanceof Channel) return observable
    const channel = new Channel(observable, this)
    replaceObservers(each, event, channel)
    return channel
  }
}

const SHIELDS = new WeakMap<object, Shield>()

export function shieldOf(world: object): Shield {
  if (!SHIELDS.has(world)) SHIELDS.set(world, new Shield())
  return SHIELDS.get(world)!
}

export function raiseShield(world: object): void {
  const shield = shieldOf(world)
  if (shield.isRaised) return
  shield.isRaised = true
  for (const each of queriesOf(world)) for (const event of ['add', 'remove'] as const) shield.channelOf(each, event)
}

/**
 * Like bitECS's `observe`, for the library's own bookkeeping, which the game's observers cannot interrupt. The listener
 * gets indexes.
 */
export function observeOwn(world: object, event: QueryEvent, component: object, listener: Listener): void {
  const { mask } = idsOf(world)
  shieldOf(world)
    .channelOf(queryOf(world, component), event)
    .own.push((id) => listener(id & mask))
}
