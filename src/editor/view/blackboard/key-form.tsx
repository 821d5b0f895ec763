import { use, useId, useState, type ReactElement } from 'react'
import { KEY_TYPES, type KeyType } from '../../../engine/base/index.ts'
import type { KeyDeclaration } from '../../../engine/index.ts'
import { isEqual } from '../../model/is-equal.ts'
import { retyped, withFields, valueTypeOf } from '../../model/keys/declarations.ts'
import { declareKey, faultOfRenaming } from '../../model/keys/edit-keys.ts'
import { renameKeyAt, renameValueAt, whyOutOfReach } from '../../model/session/renamings.ts'
import { bringIntoView } from '../bring-into-view.ts'
import { Choice } from '../inspector/fields/choice.tsx'
import { Dropped, Field, Messages, Subject } from '../inspector/fields/field.tsx'
import { describeKeyType } from '../inspector/fields/new-key.tsx'
import { ParamField } from '../inspector/fields/param-field.tsx'
import { blankOf, needsKey, specFor, type Spec } from '../inspector/fields/spec.ts'
import { NameInput, TextInput } from '../inspector/fields/text-input.tsx'
import { usePanel } from '../inspector/panel.tsx'
import { textOf } from '../inspector/text-of.ts'
import { useShell } from '../shell.ts'
import { DeleteKey } from './delete-key.tsx'
import { EnumValues } from './enum-values.tsx'
import { ScopeField } from './scope-field.tsx'
import { UseList, type Use } from './use-list.tsx'

const FIELDS: unknown[] = ['type', 'scope', 'values', 'default', 'sync']

/** The field for a key's default. A type that takes none gets one only to remove what the file has. */
function defaultSpec(key: KeyDeclaration): Spec | undefined {
  const held = valueTypeOf(key)
  const spec = held && specFor(held, { literal: true })
  if (spec && !needsKey(spec)) return { ...spec, default: blankOf(spec) } as Spec
  return key.default == null ? undefined : { type: 'scalar', optional: true }
}

interface KeyFormProps {
  name: string
  declared: KeyDeclaration
  uses: readonly Use[]
  onDeleted: () => void
}

export function KeyForm({ name, declared, uses, onDeleted }: KeyFormProps): ReactElement {
  const { session } = useShell()
  const { path, document, documents, types, edit } = usePanel()
  const retyping = useId()
  // The arrow keys pass through every type on the way, so each change in a row starts from the same declaration.
  const [last, setLast] = useState<{ origin: KeyDeclaration; result: KeyDeclaration }>()
  const held = valueTypeOf(declared)
  const spec = defaultSpec(declared)
  const origin = last && isEqual(last.result, declared) ? last.origin : declared
  const dropped = Object.keys(origin).filter((field) => !Object.hasOwn(declared, field))
  const whyNotRename = (): string | undefined => whyOutOfReach(session.state, path, name)

  const store = (field: string, key: KeyDeclaration, gesture?: string): void =>
    edit(`Set the ${field} of ${name}`, (tree) => declareKey(name, key, tree), gesture)
  const set = (field: keyof KeyDeclaration, value: unknown, gesture?: string): void =>
    store(field, withFields(declared, { [field]: value }), gesture)

  function setType(type: KeyType): void {
    const result = retyped(origin, type)
    setLast({ origin, result })
    store('type', result, retyping)
  }

  return (
    <div className="key-form" ref={bringIntoView}>
      <Field
        path={['name']}
        label="Name"
        hint="Its uses in trees follow a new name. Game code that names it does not, and running agents lose its value."
      >
        {(control) => (
          <NameInput
            control={control}
            isCode
            value={name}
            faultOf={(to) => faultOfRenaming(name, to, document, documents, types) ?? whyNotRename()}
            onChange={(to) => session.apply(renameKeyAt(path, name, to))}
          />
        )}
      </Field>
      <Field path={['type']} label="Type">
        {(control) => (
          <>
            <Choice
              control={control}
              value={held?.type ?? declared.type}
              words={KEY_TYPES}
              describe={describeKeyType}
              onChange={setType}
            />
            <Dropped names={dropped} />
          </>
        )}
      </Field>
      {held?.type === 'enum' && (
        <EnumValues
          values={held.values}
          onChange={(values) => set('values', values)}
          whyNotRename={whyNotRename}
          onRename={(from, to) => session.apply(renameValueAt(path, name, from, to))}
        />
      )}
      {spec && (
        <ParamField
          key={spec.type}
          path={['default']}
          label="Default"
          spec={spec}
          value={declared.default}
          onChange={(value, change) => set('default', value, change?.gesture)}
        />
      )}
      <ScopeField
        name={name}
        declared={declared}
        onChange={(scope) => set('scope', scope === 'agent' ? undefined : scope)}
      />
      <Field path={['description']} label="Description">
        {(control) => (
          <TextInput
            control={control}
            wraps
            value={textOf(declared.description)}
            onChange={(text, gesture) => set('description', text, gesture)}
          />
        )}
      </Field>
      <div>
        <label className="key-sync">
          <input
            type="checkbox"
            checked={String(declared.sync).toLowerCase() === 'true'}
            onChange={(event) => set('sync', event.target.checked || undefined)}
          />
          Sync to clients
        </label>
        <Messages faults={use(Subject).faults.filter(({ path }) => path[0] === 'sync' || !FIELDS.includes(path[0]))} />
      </div>
      {uses.length > 0 && (
        <div>
          <h3>Used by</h3>
          <UseList name={name} uses={uses} />
        </div>
      )}
      <DeleteKey name={name} uses={uses} onDeleted={onDeleted} />
    </div>
  )
}
