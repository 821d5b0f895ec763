import type { KeyboardEvent, ReactElement } from 'react'
import { readJson } from '../../../../engine/format/index.ts'
import { TreeError } from '../../../../engine/index.ts'
import { Reason, type Control } from './field.tsx'
import { useTyping, type Reading, type TypingOptions } from './use-typing.ts'

interface TypedInputProps<Value> extends TypingOptions<Value> {
  control: Control
  placeholder?: string
  /** Whether it grows to hold long text. */
  wraps?: boolean
  isCode?: boolean
  suggestions?: readonly string[]
  /** The text that a key puts in the field, if it is one for that. */
  textAfter?: (event: KeyboardEvent) => string | undefined
}

export function TypedInput<Value>(props: TypedInputProps<Value>): ReactElement {
  const { control, placeholder, wraps, isCode, suggestions, textAfter } = props
  const typing = useTyping(control, props)
  const Box = wraps ? 'textarea' : 'input'
  return (
    <>
      <Box
        {...control}
        aria-invalid={control['aria-invalid'] || typing.fault !== undefined}
        className={isCode ? 'form-code' : undefined}
        data-settled={typing.isSettled}
        value={typing.text}
        placeholder={placeholder}
        list={suggestions && `${control.id}-suggestions`}
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => typing.type(event.target.value)}
        onBlur={typing.finish}
        onKeyDown={(event) => {
          const text = textAfter?.(event)
          if (text === undefined) return typing.onKeyDown(event)
          event.preventDefault()
          typing.type(text)
        }}
      />
      {suggestions && (
        <datalist id={`${control.id}-suggestions`}>
          {suggestions.map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
      <Reason reason={typing.fault} />
    </>
  )
}

type InputProps<Value> = Omit<TypedInputProps<Value>, 'read' | 'write'>

/** Empty text is `whenEmpty`, which by default leaves the value out. */
export const TextInput = ({
  whenEmpty,
  ...props
}: InputProps<string | undefined> & { whenEmpty?: string }): ReactElement => (
  <TypedInput {...props} write={(value) => value ?? ''} read={(text) => ({ value: text || whenEmpty })} />
)

export const NameInput = ({
  faultOf,
  ...props
}: InputProps<string> & { faultOf: (name: string) => string | undefined }): ReactElement => (
  <TypedInput<string>
    {...props}
    waits
    write={String}
    read={(text) => {
      const fault = text === props.value ? undefined : faultOf(text.trim())
      return fault === undefined || text.trim() === props.value ? { value: text.trim() } : { fault }
    }}
  />
)

function readJsonText(text: string): Reading<unknown> {
  if (text.trim() === '') return { fault: 'Type a value, such as 3, true or "text".' }
  try {
    const { value } = readJson(text, undefined)
    JSON.stringify(value, (_, part: unknown) => {
      if (typeof part === 'number' && !Number.isFinite(part)) throw new RangeError('A number here is too large.')
      return part
    })
    return { value }
  } catch (error) {
    return { fault: error instanceof TreeError ? error.problems[0].message : (error as Error).message }
  }
}

export const JsonInput = (props: InputProps<unknown>): ReactElement => (
  <TypedInput {...props} waits wraps isCode write={(value) => JSON.stringify(value) ?? ''} read={readJsonText} />
)
