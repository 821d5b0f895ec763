import { useState, type ReactNode, type SyntheticEvent } from 'react'
import { Refusal } from '../../model/refusal.ts'
import type { Change } from '../../model/session/state.ts'
import { useShell } from '../shell.ts'
import { Dialog } from './dialog.tsx'

interface NamePromptProps {
  title: string
  verb: string
  initial?: string
  changeFor: (name: string) => Change
}

/** Asks for a tree's name, and stays open with the reason if the change is refused. */
export function NamePrompt({ title, verb, initial = '', changeFor }: NamePromptProps): ReactNode {
  const { session, show, canvas } = useShell()
  const [name, setName] = useState(initial)
  const [reason, setReason] = useState<string>()

  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault()
    try {
      const next = changeFor(name.trim())(session.state)
      session.apply(() => next)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return setReason(error.message)
    }
    show(undefined)
    canvas.current?.focus()
  }

  return (
    <Dialog className="name-prompt" aria-label={title}>
      <form onSubmit={onSubmit}>
        <h2>{title}</h2>
        <input
          aria-label="Name"
          placeholder="The tree's name"
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
        {reason && <p role="alert">{reason}</p>}
        <footer>
          <button type="button" onClick={() => show(undefined)}>
            Cancel
          </button>
          <button className="primary">{verb}</button>
        </footer>
      </form>
    </Dialog>
  )
}
