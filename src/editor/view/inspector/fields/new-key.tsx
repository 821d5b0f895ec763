import { useEffect, useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import type { KeyType } from '../../../../engine/base/index.ts'
import type { KeyDeclaration } from '../../../../engine/index.ts'
import { FIRST_VALUES } from '../../../model/keys/declarations.ts'
import { faultOfKeyName } from '../../../model/keys/edit-keys.ts'
import { inferKey } from '../../../model/keys/infer-key.ts'
import { usePanel } from '../panel.tsx'
import { Choice } from './choice.tsx'
import { Reason } from './field.tsx'
import type { KeyFit } from './spec.ts'
import { useUnapplied } from './use-unapplied.ts'

const TYPE_NAMES: Record<KeyType, string> = {
  f32: 'number',
  f64: 'precise number',
  i32: 'whole number',
  bool: 'true or false',
  enum: 'one of a list',
  entity: 'someone or something',
  vec2: '2D point',
  vec3: '3D point',
  string: 'text',
  object: "the game's own data",
}

export const describeKeyType = (type: KeyType): string => `${type}: ${TYPE_NAMES[type]}`

interface NewKeyProps {
  fit: KeyFit
  suggested: string
  onCreate: (name: string, key: KeyDeclaration) => void
  onClose: () => void
}

export function NewKey({ fit, suggested, onCreate, onClose }: NewKeyProps): ReactElement {
  const { document, documents, types } = usePanel()
  const id = useId()
  const [text, setText] = useState(suggested)
  const [chosen, setType] = useState<KeyType>()
  const inferred = inferKey(suggested, document, documents, types, fit.types)
  const type = chosen ?? inferred.type
  const [isTried, setTried] = useState(false)
  const fault = faultOfKeyName(text.trim(), document)
  const [unapplied, setUnapplied] = useUnapplied(id, 'Name of the new key')
  useEffect(() => {
    setUnapplied({ text, over: '', reason: 'Click Create key to add it.' })
    return () => setUnapplied(undefined)
  }, [text, setUnapplied])
  // The banner of a save that went without the name can discard it.
  const wasHeld = useRef(false)
  useEffect(() => {
    if (wasHeld.current && !unapplied) onClose()
    wasHeld.current = unapplied !== undefined
  })

  function create(): void {
    setTried(true)
    if (fault !== undefined) return
    onCreate(text.trim(), type === 'enum' ? { type, values: fit.values ?? inferred.values ?? FIRST_VALUES } : { type })
    onClose()
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    onClose()
  }

  return (
    <form
      className="form-inset"
      aria-label="New key"
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault()
        create()
      }}
    >
      <input
        aria-label="Name of the new key"
        placeholder="Name of the new key"
        value={text}
        autoFocus
        autoComplete="off"
        spellCheck={false}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setText(event.target.value)}
      />
      <Choice
        control={{ id, 'aria-label': 'Type of the new key' }}
        value={type}
        words={fit.types}
        describe={describeKeyType}
        onChange={setType}
      />
      <Reason reason={isTried || text !== '' ? fault : undefined} />
      <div className="form-row">
        <button type="submit">Create key</button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  )
}
