import { useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { search, type Choice } from '../../model/palette.ts'
import { bringIntoView } from '../bring-into-view.ts'
import { ChoiceLabel } from '../choice-label.tsx'
import { useShell } from '../shell.ts'
import { Dialog } from './dialog.tsx'

const MOST_SHOWN = 100

interface PickerProps<Each> {
  title: string
  choices: readonly Each[]
  /** Makes a last choice of what was typed. */
  invent?: (name: string) => Each
  onPick: (choice: Each) => void
}

export function Picker<Each extends Choice>({ title, choices, invent, onPick }: PickerProps<Each>): ReactNode {
  const { show } = useShell()
  const id = useId()
  const [{ query, active }, set] = useState({ query: '', active: 0 })
  const found = search(choices, query)
  const typed = query.trim()
  if (invent && /^\S+$/.test(typed) && !found.some(({ name }) => name === typed)) found.push(invent(typed))
  const shown = found.slice(0, MOST_SHOWN)

  function pick(choice: Each): void {
    show(undefined)
    onPick(choice)
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!['Enter', 'ArrowUp', 'ArrowDown'].includes(event.key) || event.nativeEvent.isComposing || shown.length === 0)
      return
    event.preventDefault()
    if (event.key === 'Enter') pick(shown[active])
    else set({ query, active: (active + shown.length + (event.key === 'ArrowUp' ? -1 : 1)) % shown.length })
  }

  return (
    <Dialog className="picker" aria-label={title}>
      <h2>{title}</h2>
      <input
        role="combobox"
        aria-label={title}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={id + active}
        placeholder="Type to search"
        value={query}
        onChange={(event) => set({ query: event.target.value, active: 0 })}
        onKeyDown={onKeyDown}
      />
      <ul id={id} role="listbox" aria-label="Matches" tabIndex={-1}>
        {shown.map((choice, index) => (
          <li
            key={index}
            id={id + index}
            ref={index === active ? bringIntoView : undefined}
            className="list-row choice"
            role="option"
            aria-selected={index === active}
            onClick={() => pick(choice)}
          >
            <ChoiceLabel choice={choice} />
          </li>
        ))}
      </ul>
      {found.length === 0 && <p>Nothing matches.</p>}
      {found.length > shown.length && <p>And {found.length - shown.length} more. Type to narrow them down.</p>}
    </Dialog>
  )
}
