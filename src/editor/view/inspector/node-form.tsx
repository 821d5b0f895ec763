import { useMemo, type ReactElement } from 'react'
import { quote } from '../../../engine/base/index.ts'
import type { DocumentNode } from '../../../engine/index.ts'
import { subtreeOf, typeOf } from '../../model/node-types.ts'
import { faultOfId, renameNode } from '../../model/rename.ts'
import { AddName } from './add-name.tsx'
import { ChildList } from './child-list.tsx'
import { faultsOfNode, type Fault } from './faults.ts'
import { Field, Messages, Subject } from './fields/field.tsx'
import { ParamFields } from './fields/param-fields.tsx'
import { NameInput, TextInput } from './fields/text-input.tsx'
import { usePanel } from './panel.tsx'
import { specsOf } from './specs.ts'
import { textOf } from './text-of.ts'
import { TypeField } from './type-field.tsx'
import { useSetParam } from './use-set-param.ts'

export function NodeForm({ node }: { node: DocumentNode }): ReactElement {
  const panel = usePanel()
  const { document, documents, types, check, edit, reveal } = panel
  // The editor's own list of problems waits for a pause in typing, and does not tell their fields.
  const faults = useMemo(() => faultsOfNode(node.id, { document, check }), [node.id, document, check])
  const setParam = useSetParam([node])
  const summary = typeOf(types, node)
  const specs = specsOf(node, panel)
  const given = node.params ?? {}
  const subtree = documents.find(({ name }) => name === subtreeOf(types, node))
  const hasChildren = (node.children?.length ?? 0) > 0 || (summary !== undefined && summary.children.max !== 0)

  const isOfChildren = ({ path }: Fault): boolean => hasChildren && path[0] === 'children'
  const hasField = ({ path: [field, param] }: Fault): boolean =>
    field === 'params' ? Object.hasOwn(specs, param) || Object.hasOwn(given, param) : field === 'type' || field === 'id'

  function setLabel(label: string | undefined, gesture?: string): void {
    edit(
      `Label ${node.id}`,
      (tree) => {
        const target = tree.nodes.find(({ id }) => id === node.id)!
        if (label === undefined) delete target.label
        else target.label = label
      },
      gesture,
    )
  }

  // Not a field of the format, but where imported nodes keep their authors' notes.
  const description = 'description' in node ? textOf(node.description) : undefined
  function describe(text: string | undefined, gesture?: string): void {
    const target = ({ id }: DocumentNode): boolean => id === node.id
    edit(`Describe ${node.id}`, ({ nodes }) => void Object.assign(nodes.find(target)!, { description: text }), gesture)
  }

  const faultOfParam = (name: string): string | undefined =>
    name === '' ? 'A param needs a name.' : Object.hasOwn(given, name) ? `${quote(name)} is there already.` : undefined

  return (
    <Subject value={{ owner: [document.name, 'nodes', node.id], faults }}>
      <section aria-label="Node">
        <Field path={['label']} label="Label">
          {(control) => <TextInput control={control} value={node.label} placeholder={node.id} onChange={setLabel} />}
        </Field>
        {description !== undefined && (
          <Field path={['description']} label="Description">
            {(control) => <TextInput control={control} wraps whenEmpty="" value={description} onChange={describe} />}
          </Field>
        )}
        <TypeField node={node} />
        <Messages faults={faults.filter((fault) => !hasField(fault) && !isOfChildren(fault))} />
      </section>

      {(!summary || Object.keys({ ...specs, ...given }).length > 0) && (
        <section aria-label="Params">
          <header>
            <h3>Params</h3>
            {subtree && (
              <button type="button" className="form-link" onClick={() => reveal(subtree.name)}>
                Open {subtree.name} ›
              </button>
            )}
          </header>
          <ParamFields key={node.type} path={['params']} specs={specs} given={given} onChange={setParam} />
          {!summary && (
            <AddName
              label="Name of a new param"
              action="Add"
              faultOf={faultOfParam}
              onAdd={(name) => setParam(name, 0)}
            />
          )}
        </section>
      )}

      {hasChildren && (
        <section>
          <h3>Children, in order</h3>
          <ChildList node={node} />
          <Messages faults={faults.filter(isOfChildren)} />
          {!node.children?.length && <p className="form-hint">Drag from the node's handle to give it a child.</p>}
        </section>
      )}

      <section>
        <Field path={['id']} label="Id" hint="With a new id, running agents restart this node when the tree reloads.">
          {(control) => (
            <NameInput
              control={control}
              isCode
              value={node.id}
              faultOf={(id) => faultOfId(id, document)}
              onChange={(id) => edit(`Rename ${node.id} to ${id}`, (tree) => renameNode(node.id, id, tree))}
            />
          )}
        </Field>
      </section>
    </Subject>
  )
}
