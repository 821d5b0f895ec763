import type { ReactElement } from 'react'
import { KEY_SCOPES, type KeyScope, describeType, quote } from '../../../engine/base/index.ts'
import { findWord } from '../../../engine/format/index.ts'
import type { KeyDeclaration } from '../../../engine/index.ts'
import { valueTypeOf } from '../../model/keys/declarations.ts'
import { scopeOf, treesSharing } from '../../model/keys/across-trees.ts'
import { fieldOf } from '../../model/records.ts'
import { Choice } from '../inspector/fields/choice.tsx'
import { Field, Messages } from '../inspector/fields/field.tsx'
import {} from '../inspector/fields/spec.ts'
import { usePanel } from '../inspector/panel.tsx'
import { textOf } from '../inspector/text-of.ts'

const SCOPE_NAMES: Record<KeyScope, string> = {
  agent: 'agent: one for each',
  group: 'group: one for each group',
  shared: 'shared: one for the world',
}

function kindOf(key: KeyDeclaration | undefined): string {
  const held = valueTypeOf(key)
  return `${scopeOf(key)} ${held ? describeType(held) : key?.type}`
}

interface ScopeFieldProps {
  name: string
  declared: KeyDeclaration
  onChange: (scope: KeyScope) => void
}

/** Also tells which other trees have the key, and where they disagree. */
export function ScopeField({ name, declared, onChange }: ScopeFieldProps): ReactElement {
  const { document, documents, reveal } = usePanel()
  const sharing = treesSharing(name, document, documents).slice(1)
  const disagreements = documents.flatMap((other) => {
    const theirs = fieldOf(other.blackboard, name)
    if (scopeOf(declared) === 'agent' || scopeOf(theirs) === 'agent' || kindOf(theirs) === kindOf(declared)) return []
    const message = `In ${quote(other.name)} it is ${kindOf(theirs)}. Trees that run in one world must agree.`
    return { severity: 'warning', message } as const
  })

  return (
    <Field path={['scope']} label="Scope">
      {(control) => (
        <>
          <Choice
            control={control}
            value={findWord(declared.scope, KEY_SCOPES) ?? textOf(declared.scope) ?? 'agent'}
            words={KEY_SCOPES}
            describe={(scope) => SCOPE_NAMES[scope]}
            onChange={onChange}
          />
          <Messages faults={disagreements} />
          {sharing.length > 0 && (
            <p className="form-hint key-sharing">
              Shared with{' '}
              {sharing.map((tree, index) => (
                <span key={index}>
                  <button type="button" className="form-link" onClick={() => reveal(tree.name)}>
                    {tree.name}
                  </button>
                  ,{' '}
                </span>
              ))}
              where a new name applies too.
            </p>
          )}
        </>
      )}
    </Field>
  )
}
