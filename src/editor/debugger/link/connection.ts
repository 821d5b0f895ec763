import type { GameOffer } from '../../../debug/link/protocol.ts'
import type { Session } from '../../../debug/link/session.ts'
import { Store } from '../state/store.ts'
import { GameLine, NO_GAME, type LineEvent } from './game-line.ts'
import type { Lobby } from './lobby.ts'

const ASK_EVERY_MS = 1000
/** Counted in questions and not in time, as a hidden tab asks seldom. */
const MOST_UNANSWERED = 3

export interface ConnectionState {
  games: readonly GameOffer[]
  /** The game that is attached, or was until it went. */
  game: GameOffer | undefined
  isAttached: boolean
}

/** Finds the running games, and keeps a line to one of them. */
export class Connection {
  readonly store = new Store<ConnectionState>({ games: [], game: undefined, isAttached: false })
  private readonly listeners = new Set<(event: LineEvent) => void>()
  private readonly heard = new Map<string, { offer: GameOffer; round: number }>()
  /** The games that were there when the attached one last answered, so none is that one after a page reload. */
  private bystanders = new Set<string>()
  private line: GameLine<Session> | undefined
  private round = 0

  /** An editor in a frame takes only the games of that frame's page, and none while the frame is `hidden`. */
  constructor(
    readonly lobby: Lobby,
    private readonly frame: Element | null,
  ) {
    lobby.listen(
      (offer) => this.hear(offer),
      (games) => this.forgetAll((id) => !games.includes(id)),
    )
    setInterval(() => this.ask(), ASK_EVERY_MS)
    this.ask()
    if (!frame) return
    const followFrame = (): void => (this.isPutAway ? this.hangUp() : this.ask())
    new MutationObserver(followFrame).observe(frame, { attributeFilter: ['hidden'] })
  }

  async call<Method extends keyof Session>(
    method: Method,
    ...args: Parameters<Session[Method]>
  ): Promise<Awaited<ReturnType<Session[Method]>>> {
    if (!this.line || !this.store.state.isAttached) throw new Error(NO_GAME)
    const answer = await this.line.call(method, ...args)
    this.bystanders = new Set(this.heard.keys())
    return answer
  }

  onEvent(listener: (event: LineEvent) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  choose(game: GameOffer): void {
    this.hangUp()
    this.store.set({ game })
    this.line = new GameLine(this.lobby.dial(game.id), (event) => {
      if (event === 'gone') return this.forget(game.id)
      if (event === 'ready') this.store.set({ isAttached: true })
      this.tell(event)
    })
  }

  private get isPutAway(): boolean {
    return this.frame?.hasAttribute('hidden') ?? false
  }

  private ask(): void {
    if (this.isPutAway) return
    this.round++
    this.forgetAll((_, round) => this.round - round > MOST_UNANSWERED)
    this.lobby.ask()
  }

  private hear(offer: GameOffer): void {
    const ownPage = this.frame?.ownerDocument.defaultView?.performance.timeOrigin
    if (ownPage !== undefined && offer.page !== undefined && offer.page !== ownPage) return
    this.heard.set(offer.id, { offer, round: this.round })
    this.list()
    const { game } = this.store.state
    if (offer.id === game?.id) this.store.set({ game: offer })
    if (this.line || this.isPutAway) return
    const isFormer = offer.id === game?.id || (offer.name === game?.name && !this.bystanders.has(offer.id))
    if (game ? isFormer : this.suitsAtFirst(offer)) this.choose(offer)
  }

  /** A world without agents, or a worker that may be another page's, gets its turn if nothing better has answered. */
  private suitsAtFirst(offer: GameOffer): boolean {
    const isObvious = ({ agents, page }: GameOffer): boolean => agents > 0 && page !== undefined
    return isObvious(offer) || (this.round > 1 && !this.store.state.games.some(isObvious))
  }

  /** Never the attached game, which may be silent because it stands at a breakpoint of the browser's. */
  private forgetAll(isGone: (id: string, round: number) => boolean): void {
    const { game, isAttached } = this.store.state
    for (const [id, { round }] of this.heard) if (isGone(id, round) && !(isAttached && id === game?.id)) this.forget(id)
  }

  private forget(id: string): void {
    this.heard.delete(id)
    this.list()
    if (id === this.store.state.game?.id) this.hangUp()
  }

  private hangUp(): void {
    if (!this.line) return
    this.line.close()
    this.line = undefined
    this.store.set({ isAttached: false })
    this.tell('gone')
  }

  private list(): void {
    this.store.set({ games: Array.from(this.heard.values(), ({ offer }) => offer) })
  }

  private tell(event: LineEvent): void {
    for (const listener of this.listeners) listener(event)
  }
}
