import type { ReactElement } from 'react'
import type { Control } from './field.tsx'

interface ChoiceProps<Word extends string> {
  control: Control
  value: string | undefined
  words: readonly Word[]
  /** What it says while there is no value. */
  placeholder?: string
  describe?: (word: Word) => string
  /** Said of a value that is not among the words. It stays on show, so that nothing seems to be what it is not. */
  strangerNote?: string
  onChange: (word: Word) => void
}

export function Choice<Word extends string>(props: ChoiceProps<Word>): ReactElement {
  const {
    control,
    value,
    words,
    placeholder = 'Choose…',
    describe = String,
    strangerNote = 'unknown',
    onChange,
  } = props
  // By index, since any text can be a word.
  const index = words.indexOf(value as Word)
  return (
    <select
      {...control}
      className={value === undefined ? 'form-unset' : undefined}
      value={index}
      onChange={(event) => onChange(words[Number(event.target.value)])}
    >
      {index < 0 && (
        <option value={-1} disabled>
          {value === undefined ? placeholder : `${value} (${strangerNote})`}
        </option>
      )}
      {words.map((word, at) => (
        <option key={at} value={at}>
          {describe(word)}
        </option>
      ))}
    </select>
  )
}
