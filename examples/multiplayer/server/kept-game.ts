import { ServerError } from '@colyseus/core'
import { createGame, type Game } from '../game/game.ts'
import { Refusal } from '../protocol.ts'
import type { Claim, Store } from './stores/store.ts'

/** A game that this process alone runs, from its claim in the store to its last save. */
export class KeptGame {
  private closing: Promise<boolean> | undefined

  private constructor(
    readonly name: string,
    readonly game: Game,
    private readonly claim: Claim,
  ) {}

  /** A save that does not load is left as it is, and the room stays shut. */
  static async open(store: Store, name: string): Promise<KeptGame> {
    const claim = await store.claim(name)
    if (!claim) throw new ServerError(Refusal.Busy, `The room "${name}" is full, or another process still has it.`)
    try {
      const saved = await claim.read()
      const kept = new KeptGame(name, createGame(saved), claim)
      kept.report(saved ? 'Resumed' : 'Began')
      return kept
    } catch (error) {
      await claim.release()
      throw new ServerError(Refusal.BadSave, `The room "${name}" cannot be resumed. ${(error as Error).message}`)
    }
  }

  get mayRun(): boolean {
    return !this.closing && this.claim.isSure()
  }

  get isLost(): boolean {
    return this.claim.isLost()
  }

  /** False if it failed. The save before it then stands. */
  async save(): Promise<boolean> {
    try {
      await this.claim.write(this.game.save())
      return true
    } catch (error) {
      console.error(`The room "${this.name}" was not saved. ${(error as Error).message}`)
      return false
    }
  }

  /** Stops the game, saves it and gives up the claim, once. False if it was not saved. */
  close(): Promise<boolean> {
    return (this.closing ??= this.save().then(async (isSaved) => {
      if (isSaved) this.report('Saved')
      await this.claim.release()
      return isSaved
    }))
  }

  /** Closes without a save, for a game that may be broken. */
  abandon(): Promise<boolean> {
    return (this.closing ??= this.claim.release().then(() => false))
  }

  private report(verb: string): void {
    console.log(`${verb} "${this.name}" at step ${this.game.world.counts.steps}, with hash ${this.game.hash()}.`)
  }
}
