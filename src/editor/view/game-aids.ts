import { createContext } from 'react'
import type { PickRequest } from '../../debug/link/picking.ts'
import type { Aids } from '../../debug/link/session.ts'

/** What a running game can do for the editor's fields. */
export interface GameAids {
  /** Lets the user click in the game. Gives each point's parts, or undefined if that was cancelled. */
  pickPoints?: (request: PickRequest, signal: AbortSignal) => Promise<number[][] | undefined>
  /** Values to offer, by the names of params. */
  suggestions: Aids['suggestions']
}

export const GameAidsContext = createContext<GameAids>({ suggestions: {} })
