import { createContext, use, type ReactNode } from 'react'
import type { Session } from '../model/session/session.ts'
import type { Extension } from './extension.ts'

/** What the canvas does for the rest of the editor. */
export interface CanvasHandle {
  focus(): void
  fit(): void
  zoomBy(factor: number): void
}

/** What every part of the editor can reach. It stays the same object, so using it redraws nothing. */
export interface Shell {
  session: Session
  extension: Extension
  canvas: { current: CanvasHandle | null }
  /** Shows a dialog, or none. */
  show: (dialog: ReactNode) => void
  showTab: (title: string) => void
  /** Puts the keyboard in the first field of the inspector. */
  inspect: () => void
}

export const ShellContext = createContext<Shell | undefined>(undefined)

export const useShell = (): Shell => use(ShellContext)!
