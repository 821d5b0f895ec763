import type { ReactElement } from 'react'
import type { DocumentNode } from '../../../engine/index.ts'
import { isEqual } from '../../model/is-equal.ts'
import { fieldOf } from '../../model/records.ts'
import { Messages, Subject } from './fields/field.tsx'
import { ParamFields } from './fields/param-fields.tsx'
import type { Spec } from './fields/spec.ts'
import { NodeLink } from './node-link.tsx'
import { usePanel } from './panel.tsx'
import { specsOf } from './specs.ts'
import { useSetParam } from './use-set-param.ts'

/** What a param takes, without what only describes it. */
const rulesOf = (spec: Spec | undefined): object => ({ ...spec, description: null, default: null, optional: null })

/** Edits the params that several nodes have in common. */
export function SelectionForm({ nodes }: { nodes: readonly DocumentNode[] }): ReactElement {
  const panel = usePanel()
  const ids = nodes.map(({ id }) => id)
  const setParam = useSetParam(nodes)
  const all = nodes.map((node) => specsOf(node, panel))

  const common = Object.entries(all[0]).flatMap(([name, spec]): [string, Spec, unknown][] => {
    if (!all.every((specs) => isEqual(rulesOf(fieldOf(specs, name)), rulesOf(spec)))) return []
    const values = nodes.map((node) => fieldOf(node.params, name))
    const isSame = values.every((value) => isEqual(value, values[0]))
    if (isSame && all.every((specs) => isEqual(specs[name], spec))) return [[name, spec, values[0]]]
    const shown = isSame ? values[0] : undefined
    // Changing one part of these would overwrite the others unseen.
    if (shown === undefined && ['list', 'record', 'vec2', 'vec3', 'point'].includes(spec.type)) return []
    return [[name, { ...spec, default: undefined, optional: true, placeholder: 'Differs' } as Spec, shown]]
  })

  return (
    <Subject value={{ owner: [panel.document.name, 'selection', ...ids], faults: [] }}>
      <section aria-label="Params">
        <h3>Params of all {nodes.length}</h3>
        {common.length === 0 && <p className="form-hint">These nodes have none in common.</p>}
        <ParamFields
          path={[]}
          specs={Object.fromEntries(common.map(([name, spec]) => [name, spec]))}
          given={Object.fromEntries(common.map(([name, , value]) => [name, value]))}
          onChange={setParam}
        />
      </section>
      <section>
        <h3>Selected</h3>
        <ul className="form-list" aria-label="Selected nodes">
          {nodes.map((node) => (
            <li key={node.id} className="form-stack">
              <NodeLink node={node} />
              <Messages
                faults={panel.problems.filter((each) => each.node === node.id && each.tree === panel.document.name)}
              />
            </li>
          ))}
        </ul>
      </section>
    </Subject>
  )
}
