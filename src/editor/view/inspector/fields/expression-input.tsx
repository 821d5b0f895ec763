import { use, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import { referencedKey } from '../../../../engine/compiler/index.ts'
import { bringIntoView } from '../../bring-into-view.ts'
import { GameAidsContext } from '../../game-aids.ts'
import { usePanel } from '../panel.tsx'
import { complete, type Completion } from './completions.ts'
import { type Control } from './field.tsx'
import { MissingKeys } from './missing-keys.tsx'
import type { OnChange, Spec } from './spec.ts'
import { useTyping } from './use-typing.ts'

interface ExpressionInputProps {
  control: Control
  spec: Spec
  value: unknown
  /** What empty text stands for. */
  whenEmpty: unknown
  onChange: OnChange
}

const EXAMPLES = { boolean: 'health < 30', number: '100 - health', any: 'count + 1' }

const write = (value: unknown): string =>
  typeof value === 'string' ? value : (referencedKey(value) ?? JSON.stringify(value) ?? '')

/** A lone number or truth is stored without quotes, as people write it. */
function asStored(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true'
  return JSON.stringify(Number(text)) === text && text !== 'null' ? Number(text) : text
}

export function ExpressionInput({ control, spec, value, whenEmpty, onChange }: ExpressionInputProps): ReactElement {
  const { document, types } = usePanel()
  const { suggestions } = use(GameAidsContext)
  const typing = useTyping(control, {
    value,
    write,
    read: (text) => ({ value: text === '' ? whenEmpty : asStored(text) }),
    onChange: (next, gesture) => onChange(next, { gesture }),
  })
  const box = useRef<HTMLTextAreaElement>(null)
  const caretToSet = useRef<number>(undefined)
  /** Where suggestions were asked for. */
  const [asked, setAsked] = useState<{ text: string; caret: number }>()
  const [active, setActive] = useState(-1)
  const found =
    asked?.text === typing.text ? complete(asked.text, asked.caret, spec, { document, types, suggestions }) : undefined
  const options = found?.options ?? []

  function suggest({ value: text, selectionStart: caret }: HTMLTextAreaElement): void {
    setAsked({ text, caret })
    setActive(/[\w.'"\u0080-\uffff]/.test(text[caret - 1] ?? '') ? 0 : -1)
  }

  function accept({ insert: [head, tail = ''] }: Completion): void {
    const [lead, rest] = [typing.text.slice(0, found!.start), typing.text.slice(found!.end)]
    const text = lead + (rest.startsWith('(') ? head.replace(/\(\)?$/, '') : head + tail) + rest
    caretToSet.current = lead.length + head.length
    typing.type(text)
    setAsked(/[( ]$/.test(head) ? { text, caret: caretToSet.current } : undefined)
    setActive(-1)
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key } = event
    const isOpen = options.length > 0 && !event.nativeEvent.isComposing
    if (!isOpen && key === ' ' && event.ctrlKey) suggest(event.currentTarget)
    else if (isOpen && key === 'ArrowDown') setActive((active + 1) % options.length)
    else if (isOpen && key === 'ArrowUp') setActive((active > 0 ? active : options.length) - 1)
    else if (isOpen && key === 'Enter' && options[active]) accept(options[active])
    else if (isOpen && key === 'Escape') setAsked(undefined)
    else {
      if (/^(Enter|Arrow|Home|End)/.test(key)) setAsked(undefined)
      return typing.onKeyDown(event)
    }
    event.preventDefault()
    event.stopPropagation()
  }

  useLayoutEffect(() => {
    if (caretToSet.current !== undefined) box.current!.setSelectionRange(caretToSet.current, caretToSet.current)
    caretToSet.current = undefined
  })

  return (
    <div className="form-expression">
      <textarea
        {...control}
        ref={box}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={`${control.id}-options`}
        aria-activedescendant={options[active] && `${control.id}-option${active}`}
        className="form-code"
        data-settled={typing.isSettled}
        value={typing.text}
        placeholder={spec.placeholder ?? (spec.type === 'expression' ? `such as ${EXAMPLES[spec.result]}` : '')}
        spellCheck={false}
        onChange={({ target }) => {
          typing.type(target.value)
          suggest(target)
        }}
        onClick={({ currentTarget }) => (typing.text === '' ? suggest(currentTarget) : setAsked(undefined))}
        onBlur={() => {
          typing.finish()
          setAsked(undefined)
        }}
        onKeyDown={onKeyDown}
      />
      {options.length > 0 && (
        // The press must not take the focus from the text.
        <ul
          id={`${control.id}-options`}
          role="listbox"
          aria-label="Suggestions"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((option, index) => (
            <li
              key={option.label}
              id={`${control.id}-option${index}`}
              role="option"
              aria-selected={index === active}
              ref={index === active ? bringIntoView : undefined}
              onClick={() => accept(option)}
            >
              <span className="form-code">{option.label}</span> <small>{option.note}</small>
            </li>
          ))}
        </ul>
      )}
      <MissingKeys fieldId={control.id} text={typing.text} kind={spec.type === 'call' ? 'call' : 'expression'} />
    </div>
  )
}
