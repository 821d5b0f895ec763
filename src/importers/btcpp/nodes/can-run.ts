import { KINDS, typeOf } from '../models.ts'
import type { Project } from '../project.ts'
import type { Element } from '../xml.ts'

const INSTANT = /^(Script(Condition)?|Always\w+|SetBlackboard|(Reactive)?(Sequence|Fallback)|Inverter|Force\w+)$/

/** False only if it certainly ends in the tick that enters it. */
export function canRun(element: Element, project: Project): boolean {
  const type = typeOf(element)
  const kind = KINDS.get(element.tag) ?? project.models.nodes.get(type)?.kind
  return kind !== 'condition' && (!INSTANT.test(type) || element.children.some((child) => canRun(child, project)))
}
