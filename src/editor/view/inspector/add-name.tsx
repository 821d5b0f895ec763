import { useState, type ReactElement } from 'react'
import { Reason, useFieldId } from './fields/field.tsx'
import { useUnapplied } from './fields/use-unapplied.ts'
import { usePanel } from './panel.tsx'

interface AddNameProps {
  label: string
  action: string
  faultOf: (name: string) => string | undefined
  onAdd: (name: string) => void
}

/** A box for the name of something new, with its button. */
export function AddName({ label, action, faultOf, onAdd }: AddNameProps): ReactElement {
  const [unapplied, setUnapplied] = useUnapplied(useFieldId([usePanel().path, label]), label)
  const text = unapplied?.text ?? ''
  const setText = (typed: string): void =>
    setUnapplied(typed === '' ? undefined : { text: typed, over: '', reason: `Click ${action} to add it.` })
  const [isTried, setTried] = useState(false)
  const fault = faultOf(text.trim())
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        setTried(fault !== undefined)
        if (fault !== undefined) return
        onAdd(text.trim())
        setText('')
      }}
    >
      <div className="form-row">
        <input
          aria-label={label}
          placeholder={label}
          data-settled={text === ''}
          value={text}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => setText(event.target.value)}
          onBlur={() => setTried(false)}
        />
        <button type="submit">{action}</button>
      </div>
      <Reason reason={isTried || text !== '' ? fault : undefined} />
    </form>
  )
}
