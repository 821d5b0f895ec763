import { useEffect, useRef, useState, type KeyboardEvent } from 'react'
import { nameOfKey } from '../../actions/name-of-key.ts'
import type { Control } from './field.tsx'
import { useUnapplied } from './use-unapplied.ts'

export type Reading<Value> = { value: Value; fault?: undefined } | { fault: string }

export interface TypingOptions<Value> {
  value: Value
  write: (value: Value) => string
  read: (text: string) => Reading<Value>
  /** A `gesture` is one visit to the field. There is none once the field has gone. */
  onChange: (value: Value, gesture?: string) => void
  /** For renamings, where each half-typed name would do harm: apply only when the user is done. */
  waits?: boolean
}

interface Typed<Value> {
  id: string
  text: string
  /** What the document holds meanwhile, as text. When that changes, as by an undo, the document wins. */
  over: string
  /** The value before the first keystroke. */
  before: Value
  fault?: string
}

export interface Typing {
  text: string
  fault: string | undefined
  /** Nothing is being typed, so Ctrl+Z is the editor's and not the field's. */
  isSettled: boolean
  type: (text: string) => void
  finish: () => void
  onKeyDown: (event: KeyboardEvent) => void
}

/** Keeps text as the user typed it, and gives the document only what can be read. */
export function useTyping<Value>(
  control: Control,
  { value, write, read, onChange, waits }: TypingOptions<Value>,
): Typing {
  const { id } = control
  const [held, setHeld] = useState<Typed<Value>>()
  const [unapplied, setUnapplied] = useUnapplied(id, control['aria-label'])
  const gesture = useRef<string>(undefined)
  const pending = useRef<(gesture?: string) => void>(undefined)
  const shown = write(value)
  // Under text that cannot be applied, the document has the value from before it.
  const latest: Typed<Value> | undefined = unapplied
    ? { id, text: unapplied.text, over: unapplied.over, before: value, fault: unapplied.reason }
    : held?.id === id
      ? held
      : undefined
  const typed = latest?.over === shown ? latest : undefined

  function hold(next: Typed<Value> | undefined): void {
    setUnapplied(next?.fault === undefined ? undefined : { text: next.text, over: next.over, reason: next.fault })
    setHeld(next?.fault === undefined ? next : undefined)
  }

  function applyPending(): void {
    const { current } = pending
    pending.current = undefined
    current?.(gesture.current)
  }

  function type(text: string): void {
    gesture.current ??= `${id} ${Math.random()}`
    const reading = read(text)
    const before = typed ? typed.before : value
    // Text that cannot be read puts the old value back, and not whatever was last passed on the way.
    const next = reading.fault === undefined ? reading.value : before
    const isChange = write(next) !== shown
    hold({ id, text, before, over: waits ? shown : write(next), fault: reading.fault })
    pending.current = waits && isChange ? (visit) => onChange(next, visit) : undefined
    if (!waits && isChange) onChange(next, gesture.current)
  }

  function finish(): void {
    // What stood in its way may have gone since it was typed.
    const isMended = typed?.fault !== undefined && read(typed.text).fault === undefined
    if (isMended) type(typed.text)
    applyPending()
    gesture.current = undefined
    if (isMended || typed?.fault === undefined) hold(undefined)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault()
      finish()
    } else if ((event.ctrlKey || event.metaKey) && nameOfKey(event.nativeEvent) === 'S') finish()
    else if (event.key === 'Escape' && typed) {
      event.stopPropagation()
      if (write(typed.before) !== shown) onChange(typed.before, gesture.current)
      pending.current = gesture.current = undefined
      hold(undefined)
    }
  }

  // A field that is taken away, or given to another node, hears no blur.
  useEffect(
    () => () => {
      gesture.current = undefined
      applyPending()
    },
    [id],
  )
  useEffect(() => {
    if (!latest || typed) return
    pending.current = gesture.current = undefined
    hold(undefined)
  })

  // The editor does not know of text that waits, so it would let the page close.
  const isWaiting = waits && typed !== undefined && typed.text !== shown
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault()
    if (isWaiting) addEventListener('beforeunload', ask)
    return () => removeEventListener('beforeunload', ask)
  }, [isWaiting])

  return { text: typed?.text ?? shown, fault: typed?.fault, isSettled: !typed, type, finish, onKeyDown }
}
