import { useEffect } from 'react'
import { moveBoxes } from '../../model/edits/rearrange.ts'
import { flowOf, type Point } from '../../model/layout.ts'
import { outlineOf } from '../../model/outline.ts'
import { edit } from '../../model/session/history.ts'
import { walk, type Step } from '../../model/session/navigation.ts'
import { openTree, placesIn, type Change, type State } from '../../model/session/state.ts'
import type { Shell } from '../shell.ts'
import { ACTIONS } from './actions.tsx'
import { handleClipboard } from './clipboard.ts'
import { nameOfKey } from './name-of-key.ts'

const NUDGE = 16

const ARROWS = new Map<string, { step: Step; turned: string; offset: Point }>([
  ['Left', { step: 'parent', turned: 'Up', offset: { x: -NUDGE, y: 0 } }],
  ['Right', { step: 'child', turned: 'Down', offset: { x: NUDGE, y: 0 } }],
  ['Up', { step: 'previous', turned: 'Left', offset: { x: 0, y: -NUDGE } }],
  ['Down', { step: 'next', turned: 'Right', offset: { x: 0, y: NUDGE } }],
])

/** Their keys raise events of their own, which alone may touch the clipboard unasked. */
const NATIVE = [ACTIONS.cut, ACTIONS.copy, ACTIONS.paste]

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent, name: string): string {
  // Shift is part of typing a sign such as "?".
  const isSign = /^[^\p{L} ]$/u.test(key)
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && !isSign && 'Shift', name]
    .filter(Boolean)
    .join('+')
}

function nudge(state: State, { x, y }: Point): Change {
  const places = placesIn(state)
  const moved = new Map(state.selected.map((id) => [id, { x: places.get(id)!.x + x, y: places.get(id)!.y + y }]))
  return edit('Move boxes', moveBoxes(moved), 'nudge')
}

const isOnCanvas = (target: Element): boolean => target === document.body || target.matches('.canvas')

function onKey(shell: Shell, event: KeyboardEvent): void {
  const target = event.target as Element
  if (event.defaultPrevented || event.isComposing || target.closest('dialog')) return
  const { state, apply } = shell.session
  const tree = openTree(state)
  const pressed = nameOfKey(event)
  const arrow = ARROWS.get(pressed)
  const name = arrow && tree && flowOf(outlineOf(tree)) === 'down' ? arrow.turned : pressed

  if (name === 'Escape' && !isOnCanvas(target)) return shell.canvas.current?.focus()
  if (arrow && tree && isOnCanvas(target) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault()
    return void apply(event.altKey ? nudge(state, arrow.offset) : walk(ARROWS.get(name)!.step, event.shiftKey))
  }

  const chord = chordOf(event, name)
  const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(chord))
  if (!action || NATIVE.includes(action)) return
  const isField = target.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])')
  const isTyping = isField && !(chord.startsWith('Ctrl') && target.matches('[data-settled=true]'))
  if (!(action.reach === 'fields' || (action.reach === 'editor' ? !isTyping : isOnCanvas(target)))) return
  event.preventDefault()
  if (action.isEnabled?.(state) !== false) action.run(shell, state)
}

export function useShortcuts(shell: Shell): void {
  useEffect(() => {
    const ended = new AbortController()
    const { signal } = ended
    addEventListener('keydown', (event) => onKey(shell, event), { signal })
    for (const type of ['cut', 'copy', 'paste'] as const) {
      document.addEventListener(
        type,
        (event) => {
          const focused = document.activeElement!
          if (focused.matches('.canvas') || (isOnCanvas(focused) && getSelection()!.isCollapsed))
            handleClipboard(shell, event)
        },
        { signal },
      )
    }
    return () => ended.abort()
  }, [shell])
}
