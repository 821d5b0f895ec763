import { withRoomFor } from '../../src/engine/runtime/index.ts'
import type { Lives } from './lives.ts'

/**
 * Gives each of a world's entities a unique number, which even tells it from entities of a future that was rolled back.
 * Stamps are not part of the state.
 */
export class Stamps {
  /** Tells this world from any other, in this run of the game or another. */
  readonly launch = crypto.getRandomValues(new Int32Array(1))[0]
  /** By index: a number that no other entity has had. 0 until one is needed. */
  all: Int32Array = new Int32Array(64)
  private last = this.launch

  /** Gives the entity one if it has none. */
  of(index: number): number {
    if (index >= this.all.length) this.all = withRoomFor(this.all, index)
    return (this.all[index] ||= this.next())
  }

  next(): number {
    return (this.last = (this.last + 1) | 0 || 1)
  }

  forget(index: number): void {
    if (index < this.all.length) this.all[index] = 0
  }
}

export const stampsOf = (lives: Lives): Stamps => (lives.stamps ??= new Stamps())
