import type { Tables } from '../program/tables.ts'
import { behaviorError, type BehaviorError } from './behavior-error.ts'

/** Holds nodes' errors back until the halt or the tick in which they arose is complete. */
export class Faults {
  private readonly undelivered: BehaviorError[] = []
  /** The first error. A list, because anything can be thrown, even undefined. */
  private readonly first: unknown[] = []
  private readonly forNextTick: unknown[] = []

  constructor(private readonly onError: ((error: BehaviorError) => void) | undefined) {}

  record(tables: Tables, call: number, entity: number, cause: unknown): void {
    if (this.onError) this.undelivered.push(behaviorError(tables, call, entity, cause))
    else if (this.first.length === 0) this.first.push(behaviorError(tables, call, entity, cause))
  }

  deliver(): void {
    while (this.undelivered.length > 0) this.guard(() => this.onError!(this.undelivered.shift()!))
  }

  /** Runs one of the game's callbacks, so that its throw cannot cut a tick short. */
  guard(callback: () => void): void {
    try {
      callback()
    } catch (error) {
      this.keep(error)
    }
  }

  keep(error: unknown): void {
    if (this.first.length === 0) this.first.push(error)
  }

  /** Keeps the error for the next tick, so that no call in between is blamed for it. */
  putOff(): void {
    if (this.forNextTick.length === 0) this.forNextTick.push(...this.first)
    this.first.length = 0
  }

  bringBack(): void {
    if (this.forNextTick.length > 0) this.first.push(this.forNextTick.pop())
  }

  throwFirst(): void {
    if (this.first.length > 0) throw this.first.pop()
  }
}
