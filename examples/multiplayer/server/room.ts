import { CloseCode, Room, type AuthContext, type Client } from '@colyseus/core'
import { STEP_SECONDS } from '../game/game.ts'
import { Dismissal, Message, SENDS_A_SECOND, type JoinOptions } from '../protocol.ts'
import { checkJoinOptions, checkOrigin, readPlace } from './checks.ts'
import { KeptGame } from './kept-game.ts'
import type { Store } from './stores/store.ts'
import { Viewer } from './viewer.ts'

const STEP_MS = 1000 * STEP_SECONDS
const STEPS_A_SEND = Math.round(1 / (STEP_SECONDS * SENDS_A_SECOND))
/** After a longer stall the game goes on from where it was, and does not race to catch up. */
const MOST_LAG_MS = 200
/** The most that a crash can lose. */
const AUTOSAVE_MS = 30_000
const RELIST_MS = 5000

/** A Colyseus room for each world. `games` holds those that are open, until their last save is done. */
export const worldRoom = (store: Store, games: Set<KeptGame>): new () => Room =>
  class WorldRoom extends Room {
    override maxClients = 16
    override maxMessagesPerSecond = 30
    private kept!: KeptGame
    private readonly viewers = new Map<Client, Viewer>()
    private lagMs = 0

    static override async onAuth(_token: string, options: JoinOptions, { headers }: AuthContext): Promise<boolean> {
      checkOrigin(headers)
      checkJoinOptions(options)
      return true
    }

    override async onCreate({ world }: JoinOptions): Promise<void> {
      games.add((this.kept = await KeptGame.open(store, world)))
      this.onMessage(Message.Walk, (client, message) => this.walk(client, message))
      this.onMessage('*', (client) => client.leave(Dismissal.BadMessage, 'There is no such message.'))
      this.setSimulationInterval((elapsedMs) => this.tick(elapsedMs), STEP_MS)
      // The senders take the place of Colyseus's state patches.
      this.patchRate = null
      this.clock.setInterval(() => void (this.kept.mayRun && this.kept.save()), AUTOSAVE_MS)
      // Colyseus forgets a room if Redis restarts empty, or if this process stalls for some seconds.
      this.clock.setInterval(() => void (this.kept.mayRun && this.setMatchmaking({})), RELIST_MS)
    }

    override onJoin(client: Client, { secret }: JoinOptions): void {
      // A client that returns may be quicker than the news that its old connection has died.
      for (const [other, viewer] of this.viewers) {
        if (viewer.secret !== secret) continue
        this.viewers.delete(other)
        other.leave(Dismissal.Replaced, 'This player has joined from elsewhere.')
      }
      this.viewers.set(client, new Viewer(this.kept.game.world, client, secret))
    }

    override onLeave(client: Client): void {
      this.viewers.delete(client)
    }

    /** Colyseus calls this on shutdown, when the last client has left, and after an `onCreate` that threw. */
    override async onDispose(): Promise<void> {
      await this.kept?.close()
      games.delete(this.kept)
    }

    private walk(client: Client, message: unknown): void {
      const { game, mayRun } = this.kept
      const [place, viewer] = [readPlace(message), this.viewers.get(client)]
      if (!place) client.leave(Dismissal.BadMessage, 'A place is { x, y }, within the level.')
      else if (viewer && mayRun) game.send(game.attend(viewer.secret), place)
    }

    private tick(elapsedMs: number): void {
      const { kept } = this
      if (kept.isLost) return this.giveUp('Another process has taken it.')
      this.lagMs = Math.min(MOST_LAG_MS, this.lagMs + Math.max(0, elapsedMs))
      try {
        for (; this.lagMs >= STEP_MS && kept.mayRun; this.lagMs -= STEP_MS) {
          kept.game.step()
          if (kept.game.world.counts.steps % STEPS_A_SEND !== 0) continue
          for (const viewer of this.viewers.values()) viewer.update(kept.game.attend(viewer.secret))
        }
      } catch (error) {
        this.giveUp(error)
      }
    }

    /** The other rooms go on. This one's clients join again, and get its latest save. */
    private giveUp(cause: unknown): void {
      console.error(`The room "${this.kept.name}" closes unsaved.`, cause)
      this.setSimulationInterval()
      void this.kept.abandon()
      void this.disconnect(CloseCode.WITH_ERROR)
    }
  }
