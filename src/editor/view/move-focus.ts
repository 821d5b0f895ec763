import type { KeyboardEvent } from 'react'

/** Lets two arrow keys go round the elements in the one that has this handler. Returns the one that got the focus. */
export function moveFocus(
  event: KeyboardEvent,
  selector: string,
  [back, on] = ['ArrowUp', 'ArrowDown'],
): HTMLElement | undefined {
  if (event.key !== back && event.key !== on) return undefined
  event.preventDefault()
  const all = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)]
  const next = all.at((all.indexOf(event.target as HTMLElement) + (event.key === on ? 1 : -1)) % all.length)
  next?.focus()
  return next
}
