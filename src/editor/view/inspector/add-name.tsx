import { useState, type ReactElement } from 'react'
import { Reason } from './fields/field.tsx'

interface AddNameProps {
  label: string
  action: string
  faultOf: (name: string) => string | undefined
  onAdd: (name: string) => void
}

/** A box for the name of something new, with its button. */
export function AddName({ label, action, faultOf, onAdd }: AddNameProps): ReactElement {
  const [text, setText] = useState('')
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
