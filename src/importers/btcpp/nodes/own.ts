import { quote } from '../../../engine/base/index.ts'
import { isFraction, Spelled } from '../../own/literals.ts'
import type { OwnParam } from '../../own/own-param.ts'
import { KeySketch } from '../../sketch.ts'
import { isTextType, isUntyped, KINDS, requireType, type PortModel } from '../models.ts'
import type { Project } from '../project.ts'
import { convert, keyNameIn } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'

export interface PortUse {
  node: string
  port: string
  /** Undefined once it turns out to be left out. */
  value: KeySketch | string | Spelled | boolean | undefined
}

function usesOf(visit: Visit): PortUse[] {
  const { project, scope, type } = visit
  const models = project.models.nodes.get(type)?.ports
  const texts = new Map(visit.ports)
  // A param's default cannot be a key, so each use names it.
  for (const [port, { default: text, direction }] of models ?? [])
    if (text && !texts.has(port) && (direction === 'output' || keyNameIn(text, port))) texts.set(port, text)
  return Array.from(texts, ([port, text]) => {
    const direction = models?.get(port)?.direction
    // An output can only be a key, so it needs no braces.
    const name = keyNameIn(text, port) ?? (direction === 'output' ? text.trim() : undefined)
    if (name && direction !== 'input') {
      project.written.add(name)
      project.contents.noteUnknown(scope.key(name))
    }
    return { node: type, port, value: name === undefined ? text : name ? scope.key(name) : undefined }
  })
}

/** A node for the user to supply. Its params wait until scripts and subtrees have told what they can of the keys' types. */
export function ownNode(visit: Visit): Branch {
  const { project, element, type } = visit
  const model = project.models.nodes.get(type)
  const own = project.job.own(type)
  own.description ??= model?.description
  const kind = KINDS.get(element.tag) ?? model?.kind
  // A condition must have no effects.
  const writes = [...(model?.ports.values() ?? [])].some(({ direction }) => direction !== 'input')
  if (kind) own.declare(kind === 'condition' && writes ? 'action' : kind)

  const uses = usesOf(visit)
  for (const use of uses) project.portUses.push(use)
  for (const { place } of element.children.filter((child) => visit.factsOf(child).canSkip))
    project.job.warnings.add(place, `There is no SKIPPED status, so ${quote(type)} gets success if this is skipped.`)
  const children = visit.children({ as: 'success' }, true)
  const branch: Branch = { type, isOwn: true, place: element.place }
  project.later.ports.push(() => {
    const given = uses.flatMap(({ port, value }) => (value === undefined ? [] : [[port, value] as const]))
    Object.assign(branch, own.node(given, children, element.place))
  })
  return branch
}

function typeParam(param: OwnParam, model: PortModel | undefined, uses: readonly PortUse[]): void {
  const { cell } = param
  param.description ??= model?.description
  param.isWritten = model !== undefined && model.direction !== 'input'
  const fallback = model?.direction === 'output' || keyNameIn(model?.default ?? '', '_') ? undefined : model?.default
  const texts = [fallback, ...uses.map(({ value }) => value)].filter((text) => typeof text === 'string')
  const values = texts.filter(Boolean).map((text) => new Spelled(text).value)

  if (values.some(isFraction)) cell.allowFractions()
  const isText = values.some((value) => typeof value === 'string') || (isTextType(model?.type) && texts.length > 0)
  if (isText) cell.require('string')
  else if (!requireType(cell, model?.type) && !isUntyped(model?.type) && (isTextType(model?.type) || values.length > 0))
    cell.suggest('string')
  // Groot writes a port that was never filled in as empty. Only for text can that be a value.
  const takesEmpty = isText || (cell.type === 'object' && uses.every(({ value }) => !value))
  const literal = (text: string): Spelled | boolean =>
    (cell.type === 'bool' ? (convert(text, 'bool') as boolean | undefined) : undefined) ?? new Spelled(text)
  if (fallback) param.setDefault(literal(fallback))
  for (const use of uses) {
    if (typeof use.value === 'string')
      use.value = use.value || (takesEmpty && !param.isWritten) ? literal(use.value) : undefined
  }
}

/** Gives the params their types from the models and the literals, before any key can. */
export function typeParams({ portUses, models, job }: Project): void {
  const byNode = new Map<string, Map<string, PortUse[]>>()
  const portsOf = (node: string): Map<string, PortUse[]> => byNode.get(node) ?? byNode.set(node, new Map()).get(node)!
  for (const [node, { ports }] of models.nodes) for (const port of ports.keys()) portsOf(node).set(port, [])
  for (const use of portUses) {
    const ports = portsOf(use.node)
    if (!ports.has(use.port)) ports.set(use.port, [])
    ports.get(use.port)!.push(use)
  }
  for (const [node, ports] of byNode) {
    for (const [port, uses] of ports)
      typeParam(job.own(node).param(port), models.nodes.get(node)?.ports.get(port), uses)
  }
}
