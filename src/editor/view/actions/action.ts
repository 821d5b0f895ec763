import type { State } from '../../model/session/state.ts'
import type { Shell } from '../shell.ts'

/** Something that the user can do. Shortcuts, buttons, the menu and the help sheet all come from these. */
export interface Action {
  title: string
  /** Such as `Ctrl+Shift+Z`. `Ctrl` is also ⌘. Arrows are named for a tree that flows right. */
  keys: readonly string[]
  /** Where the keys work: on the canvas (the default), anywhere outside a field, or there too. */
  reach?: 'editor' | 'fields'
  isEnabled?: (state: State) => boolean
  run: (shell: Shell, state: State) => void
}

const SYMBOLS: Record<string, string> = { Up: '↑', Down: '↓', Left: '←', Right: '→', Escape: 'Esc', Plus: '+' }

export const showKeys = (keys: string): string =>
  keys.replace(/\w+/g, (name) => (name === 'Ctrl' && /Mac/.test(navigator.userAgent) ? '⌘' : (SYMBOLS[name] ?? name)))
