import { useMemo, useState, type ReactElement } from 'react'
import { countOf } from '../../../engine/base/index.ts'
import { nodesMapping, scopeOf } from '../../model/keys/across-trees.ts'
import { declareKey, faultOfKeyName } from '../../model/keys/edit-keys.ts'
import { inferKey } from '../../model/keys/infer-key.ts'
import { findKeyUses } from '../../model/keys/key-uses.ts'
import { AddName } from '../inspector/add-name.tsx'
import { faultsOfKeys, isWithin } from '../inspector/faults.ts'
import { Subject } from '../inspector/fields/field.tsx'
import { PanelFrame, usePanel } from '../inspector/panel.tsx'
import type { PanelProps } from '../panel-props.ts'
import './blackboard.css'
import { KeyForm } from './key-form.tsx'
import { UseList, type Use } from './use-list.tsx'

function Keys(): ReactElement {
  const { document, documents, types, check, edit } = usePanel()
  const usesHere = useMemo(() => findKeyUses(document.nodes, types), [document, types])
  const faults = useMemo(() => faultsOfKeys({ document, check }), [document, check])
  const keys = Object.entries(document.blackboard ?? {})
  const names = keys.map(([name]) => name)
  const undeclared = [...usesHere].filter(([name]) => name !== '' && !names.includes(name))
  // The index finds the open key again once it has been renamed.
  const [opened, setOpened] = useState<{ name: string; index: number }>()
  const openName = opened && (names.includes(opened.name) ? opened.name : names[opened.index])
  const [top, setTop] = useState<HTMLElement | null>(null)

  const usesOf = (name: string): Use[] => [
    ...(usesHere.get(name) ?? []),
    ...nodesMapping(name, document.name, documents, types).map((place) => ({ ...place, param: name })),
  ]

  function add(name: string): void {
    edit(`Add the key ${name}`, (tree) => declareKey(name, inferKey(name, document, documents, types), tree))
    setOpened({ name, index: keys.length })
  }

  function afterDeleting(): void {
    setOpened(undefined)
    top?.querySelector('input')?.focus()
  }

  return (
    <>
      <section ref={setTop}>
        <AddName
          label="Name of a new key"
          action="Add key"
          faultOf={(name) => faultOfKeyName(name, document)}
          onAdd={add}
        />
        {keys.length === 0 && (
          <p className="form-hint">
            Keys are what an agent remembers: its health, a target, a place. Params and expressions can read them.
          </p>
        )}
      </section>
      <ul className="keys" aria-label="Keys">
        {keys.map(([name, key], index) => {
          const own = faults
            .filter((fault) => isWithin(fault, [name]))
            .map((fault) => ({ ...fault, path: fault.path.slice(1) }))
          const uses = usesOf(name)
          const isOpen = name === openName
          return (
            <li key={index} aria-label={name}>
              <button
                type="button"
                className="key-row"
                aria-expanded={isOpen}
                onClick={() => setOpened(isOpen ? undefined : { name, index })}
              >
                <strong>{name}</strong>{' '}
                <small>{scopeOf(key) === 'agent' ? key.type : `${scopeOf(key)} ${key.type}`}</small>{' '}
                <small className={own.length > 0 ? 'key-faulty' : undefined}>
                  {own.length > 0
                    ? countOf(own.length, 'problem')
                    : uses.length > 0
                      ? countOf(uses.length, 'use')
                      : 'unused'}
                </small>
              </button>
              {isOpen && (
                <Subject value={{ owner: [document.name, 'blackboard', name], faults: own }}>
                  <KeyForm name={name} declared={key} uses={uses} onDeleted={afterDeleting} />
                </Subject>
              )}
            </li>
          )
        })}
      </ul>
      {undeclared.length > 0 && (
        <section aria-label="Used, but not declared">
          <h3>Used, but not declared</h3>
          {undeclared.map(([name, uses]) => (
            <div key={name}>
              <header>
                <strong className="key-faulty">{name}</strong>
                <button type="button" aria-label={`Declare ${name}`} onClick={() => add(name)}>
                  Declare
                </button>
              </header>
              <UseList name={name} uses={uses} />
            </div>
          ))}
        </section>
      )}
    </>
  )
}

export const BlackboardPanel = (props: PanelProps): ReactElement => (
  <PanelFrame {...props}>
    <Keys key={props.documents.indexOf(props.document)} />
  </PanelFrame>
)
