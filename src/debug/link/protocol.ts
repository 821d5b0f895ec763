// What a game and an editor say to each other. They meet in the lobby, and go on over a line of their own.

/** The name of the BroadcastChannel on which every connected world listens. */
export const LOBBY = 'hordetree'

export interface GameOffer {
  id: string
  /** The same after its page has been reloaded. */
  name: string
  /** Its page's `performance.timeOrigin`, by which an editor in an iframe knows its parent. Undefined without one. */
  page: number | undefined
  agents: number
}

export type LobbyMessage =
  | { kind: 'who' }
  | { kind: 'offer'; offer: GameOffer }
  /** `line` names the channel, and the locks of its two ends. */
  | { kind: 'join'; game: string; line: string }

export interface Call {
  id: number
  method: string
  args: unknown[]
}

export type GameMessage =
  | { kind: 'ready' }
  | { kind: 'paused' }
  | { kind: 'filesChanged' }
  | { kind: 'reply'; id: number; value: unknown }
  | { kind: 'fault'; id: number; message: string }

/** Not `crypto.randomUUID`, which a game that is served over plain HTTP lacks. */
export const newId = (): string => `hordetree-${Math.random().toString(36).slice(2)}`
