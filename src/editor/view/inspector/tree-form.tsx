import type { ReactElement } from 'react'
import { nodesRunning } from '../../model/keys/across-trees.ts'
import { faultOfTreeName, renameTree } from '../../model/rename.ts'
import { whyOutOfReach } from '../../model/session/renamings.ts'
import { useShell } from '../shell.ts'
import { Field, Subject } from './fields/field.tsx'
import { NameInput, TextInput } from './fields/text-input.tsx'
import { NodeLink } from './node-link.tsx'
import { usePanel } from './panel.tsx'
import { textOf } from './text-of.ts'

export function TreeForm(): ReactElement {
  const { session } = useShell()
  const { path, document, documents, types, edit } = usePanel()
  const users = nodesRunning(document.name, documents, types)

  function describe(text: string | undefined, gesture?: string): void {
    edit(
      'Describe the tree',
      (tree) => {
        if (text === undefined) delete tree.description
        else tree.description = text
      },
      gesture,
    )
  }

  return (
    <Subject value={{ owner: [document.name], faults: [] }}>
      <section>
        <h3>Tree</h3>
        <Field path={['name']} label="Tree name" hint="Subtree nodes follow a new name. The file keeps its own.">
          {(control) => (
            <NameInput
              control={control}
              value={document.name}
              faultOf={(name) => faultOfTreeName(name, documents) ?? whyOutOfReach(session.state, path)}
              onChange={(name) => edit(`Rename the tree to ${name}`, (tree, all) => renameTree(name, tree, all, types))}
            />
          )}
        </Field>
        <Field path={['description']} label="Description">
          {(control) => <TextInput control={control} wraps value={textOf(document.description)} onChange={describe} />}
        </Field>
      </section>
      {users.length > 0 && (
        <section>
          <h3>Run as a subtree by</h3>
          <ul className="form-list">
            {users.map((user, index) => (
              <li key={index}>
                <NodeLink tree={user.document.name} node={user.node} note="" />
              </li>
            ))}
          </ul>
        </section>
      )}
      <section>
        <p className="form-hint">Select a node to edit it.</p>
      </section>
    </Subject>
  )
}
