import { useId, useState, type ReactElement } from 'react'
import { countOf, quote } from '../../../engine/base/index.ts'
import { deleteKey } from '../../model/keys/edit-keys.ts'
import { focusOn } from '../inspector/fields/field.tsx'
import { usePanel } from '../inspector/panel.tsx'
import type { Use } from './use-list.tsx'

interface DeleteKeyProps {
  name: string
  uses: readonly Use[]
  onDeleted: () => void
}

/** Asks first if the key is in use. */
export function DeleteKey({ name, uses, onDeleted }: DeleteKeyProps): ReactElement {
  const { types, edit } = usePanel()
  const id = useId()
  const [isAsking, setAsking] = useState(false)
  const mapped = uses.filter(({ document }) => document).length

  function remove(): void {
    edit(`Delete the key ${name}`, (tree, all) => deleteKey(name, tree, all, types))
    onDeleted()
  }

  function keep(): void {
    setAsking(false)
    focusOn(id)
  }

  return (
    <div>
      <button type="button" id={id} onClick={uses.length > 0 ? () => setAsking(true) : remove}>
        Delete key
      </button>
      {isAsking && (
        <div className="form-inset" role="alertdialog" aria-label={`Delete ${name}?`} aria-describedby={`${id}-why`}>
          <p id={`${id}-why`}>
            {quote(name)} has {countOf(uses.length, 'use')}.
            {uses.length > mapped && ' The nodes here will show a problem until you change them.'}
            {mapped > 0 && ` ${countOf(mapped, 'subtree node')} in other trees will no longer set it.`}
          </p>
          <div className="form-row">
            <button type="button" className="key-faulty" onClick={remove}>
              Delete anyway
            </button>
            <button type="button" autoFocus onClick={keep}>
              Keep it
            </button>
          </div>
        </div>
      )}
    </div>
  )
}
