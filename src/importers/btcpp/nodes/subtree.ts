import { quote } from '../../../engine/format/wording.ts'
import { describeCycle, refuse } from '../../findings.ts'
import { Spelled } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import { requireType } from '../models.ts'
import type { Tree } from '../project.ts'
import { Scope } from '../scope.ts'
import { convert, isOn, keyNameIn, noteLiteral } from '../values.ts'
import { SHARING, type Branch, type Setting, type Visit } from '../visit.ts'

const sharesAll = ({ element }: Visit): boolean => isOn(element.attributes.get('__shared_blackboard'))

/** Translates a tree once, in the setting of its first use. */
export function enterTree(setting: Setting, isSubtree: boolean): Branch {
  const { tree, project } = setting
  if (tree.root) return tree.root
  tree.scope = new Scope(isSubtree)
  project.open.push(tree)
  tree.root = setting.translate(tree.top, setting)
  project.open.pop()
  return tree.root
}

/** What the use gives each of the subtree's keys, by name. */
function remappings(visit: Visit, id: string, isAutomatic: boolean): Map<string, KeySketch | string> {
  const { ports, scope, project } = visit
  const { isVersion4 } = visit.setting.tree.file
  // Version 3's SubTree takes keys' names without braces, and no literals or defaults.
  const takesNames = !isVersion4 && visit.element.tag !== 'SubTreePlus'
  const texts = new Map(ports)
  for (const [port, model] of (isVersion4 && !isAutomatic && project.models.subtrees.get(id)?.ports) || [])
    if (model.default && !texts.has(port) && !SHARING.includes(port)) texts.set(port, model.default)
  const given = new Map<string, KeySketch | string>()
  for (const [port, text] of texts) {
    const isName = takesNames && /^[\p{L}_][\p{L}\d_./-]*$/u.test(text) && convert(text, 'bool') === undefined
    const name = keyNameIn(text, port) ?? (isName ? text : undefined)
    if (sharesAll(visit)) {
      if (text && name !== port) visit.warn(`A shared blackboard has no remapping, so ${quote(port)} is left out.`)
    } else if (name !== undefined) given.set(port, scope.key(name))
    else if (text || !takesNames) given.set(port, text)
  }
  return given
}

function link(visit: Visit, tree: Tree, given: Map<string, KeySketch | string>): Branch['params'] {
  const links: [KeySketch, KeySketch | string][] = []
  for (const [name, value] of given) {
    const key = tree.scope!.key(name)
    if (typeof value === 'string') {
      visit.project.written.add(name)
      if (value) visit.project.later.literals.push(() => noteLiteral(key.cell, value))
    } else if (!key.cell.join(value.cell)) {
      visit.warn(
        `${quote(value.name)} has another type than ${quote(name)} of ${quote(tree.name)}, so they are not linked.`,
      )
      continue
    }
    links.push([key, value])
  }
  const paramFor = (key: KeySketch, value: KeySketch | string): unknown => {
    if (value instanceof KeySketch) return { key: value.name }
    const converted = convert(value, key.cell.type)
    if (converted === undefined && value)
      visit.warn(
        `${quote(key.name)} of ${quote(tree.name)} has another type elsewhere, so ${quote(value)} is left out.`,
      )
    return converted
  }
  return () => ({
    tree: tree.name,
    ...Object.fromEntries(links.map(([key, value]) => [key.name, paramFor(key, value)])),
  })
}

function missing(visit: Visit, id: string, given: Map<string, KeySketch | string>): Branch {
  const { project, element } = visit
  const branch: Branch = { type: id, isOwn: true, place: element.place }
  const values = Array.from(
    given,
    ([port, value]) => [port, typeof value === 'string' ? new Spelled(value) : value] as const,
  )
  project.later.ports.push(() => Object.assign(branch, project.job.missingTree(id, values, element.place)))
  return branch
}

export function subtree(visit: Visit, tree: Tree | undefined): Branch {
  const { element, project, setting } = visit
  const id = element.attributes.get('ID') || (tree ? element.tag : refuse(element.place, 'A subtree needs an "ID".'))
  if (visit.childCount > 0) visit.warn('The use of a subtree has no children, so these are left out.')
  const isAutomatic = SHARING.some((name) => isOn(element.attributes.get(name)))
  const given = remappings(visit, id, isAutomatic)
  if (!tree) return missing(visit, id, given)
  if (project.open.includes(tree)) {
    const cycle = describeCycle(project.open, tree, ({ name }) => name)
    refuse(element.place, `The trees use each other: ${cycle}.`)
  }

  const { skipped } = enterTree({ ...setting, tree, depth: setting.depth + 1 }, true)
  for (const [name, { type, description }] of project.models.subtrees.get(id)?.ports ?? []) {
    const key = tree.scope!.named.get(name)
    if (!key) continue
    key.description ??= description
    project.later.literals.push(() => requireType(key.cell, type))
  }
  for (const name of tree.scope!.named.keys()) {
    const isPassed = name.startsWith('@') || sharesAll(visit) || (isAutomatic && !name.startsWith('_'))
    if (isPassed && !given.has(name)) given.set(name, visit.scope.key(name))
  }
  return { ...visit.make('subtree', link(visit, tree, given)), skipped }
}
