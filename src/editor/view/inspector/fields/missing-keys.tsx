import { useState, type ReactNode } from 'react'
import { KEY_TYPES, quote } from '../../../../engine/base/index.ts'
import { declareKey, faultOfKeyName } from '../../../model/keys/edit-keys.ts'
import { mapExpressionKeys } from '../../../model/keys/expression-keys.ts'
import { usePanel } from '../panel.tsx'
import { focusOn } from './field.tsx'
import { NewKey } from './new-key.tsx'

interface MissingKeysProps {
  fieldId: string
  text: string
  kind: 'expression' | 'call'
}

/** Offers to declare the first name in an expression that is no key yet. */
export function MissingKeys({ fieldId, text, kind }: MissingKeysProps): ReactNode {
  const { document, types, edit } = usePanel()
  const [creating, setCreating] = useState<string>()
  let missing: string | undefined
  mapExpressionKeys(text, kind, (name) => {
    const isCondition = types.get(name)?.kind === 'condition' && !types.get(name)!.isBuiltIn
    if (faultOfKeyName(name, document) === undefined && !isCondition) missing ??= name
    return name
  })
  if (missing === undefined) return undefined
  if (creating !== missing) {
    return (
      <button type="button" className="form-link" onClick={() => setCreating(missing)}>
        New key {quote(missing)}…
      </button>
    )
  }
  return (
    <NewKey
      fit={{ types: KEY_TYPES }}
      suggested={missing}
      onCreate={(name, key) => edit(`Add the key ${name}`, (tree) => declareKey(name, key, tree))}
      onClose={() => {
        setCreating(undefined)
        focusOn(fieldId)
      }}
    />
  )
}
