import type { Tables } from '../program/tables.ts'
import { behaviorError, type BehaviorError } from './behavior-error.ts'

/** Holds nodes' errors back until the halt or the tick in which they arose is complete. */
export class Faults {
  private readonly undelivered: BehaviorError[] = []
  /** A list, because anything can be thrown, undefined too. */
  private readonly first: unknown[] = []

  constructor(private readonly onError: ((error: BehaviorError) => void) | undefined) {}

  record(tables: Tables, call: number, entity: number, cause: unknown): void {
    if (this.onError) this.undelivered.push(behaviorError(tables, call, entity, cause))
    else if (this.first.length === 0) this.first.push(behaviorError(tables, call, entity, cause))
  }

  deliver(): void {
    while (this.undelivered.length > 0) {
      try {
        this.onError!(this.undelivered.shift()!)
      } catch (error) {
        if (this.first.length === 0) this.first.push(error)
      }
    }
  }

  throwFirst(): void {
    if (this.first.length > 0) throw this.first.pop()
  }
}
