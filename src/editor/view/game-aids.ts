import { createContext } from 'react'

export interface PointsWanted {
  subject: string
  type: 'point' | 'vec2' | 'vec3'
  isRoute: boolean
}

/** What a running game can do for the editor's fields. */
export interface GameAids {
  /** Lets the user click in the game. Gives each point's parts, or undefined if that was cancelled. */
  pickPoints?: (wanted: PointsWanted, signal: AbortSignal) => Promise<number[][] | undefined>
  /** Values to offer, by the names of params. */
  suggestions: Readonly<Record<string, readonly (string | number)[]>>
}

export const GameAidsContext = createContext<GameAids>({ suggestions: {} })
