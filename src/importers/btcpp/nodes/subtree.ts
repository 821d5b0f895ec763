import { quote } from '../../../engine/base/index.ts'
import { describeCycle, refuse } from '../../findings.ts'
import { Spelled } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import { requireType } from '../models.ts'
import type { Tree } from '../project.ts'
import { Scope } from '../scope.ts'
import { skipFactsOf } from '../skip-facts.ts'
import { gathering, reset, retrying, skipCounter, skipped } from '../skipping.ts'
import { convert, isOn, keyNameIn, noteLiteral } from '../values.ts'
import { SHARING, type Branch, type Setting, type Skip, type Visit } from '../visit.ts'

const sharesAll = ({ element }: Visit): boolean => isOn(element.attributes.get('__shared_blackboard'))

/** Translates a tree once, for all its uses. A subtree tells them of a skip through a key. */
export function enterTree(setting: Setting, isSubtree: boolean): Branch {
  const { tree, project } = setting
  if (tree.root) return tree.root
  tree.scope = new Scope(isSubtree)
  project.open.push(tree)
  const { canSkip, keepsState } = skipFactsOf(tree.top, tree, project, setting.depth)
  const tally =
    isSubtree && canSkip ? tree.scope.add('skipped', 'f64', 'Counts the skips of this whole tree.') : undefined
  tree.skip = { as: keepsState ? 'running' : tally && 'success', tally }
  tree.root = setting.translate(tree.top, { ...setting, skip: tree.skip, isHaltable: false })
  project.open.pop()
  return tree.root
}

/** What the use gives each of the subtree's keys, by name. */
function remappings(visit: Visit, id: string, isAutomatic: boolean): Given {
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

type Given = Map<string, KeySketch | string>

const paramsOf = (given: Given): [string, unknown][] =>
  Array.from(given, ([port, value]) => [port, typeof value === 'string' ? new Spelled(value) : value])

function link(visit: Visit, tree: Tree, given: Given, tally: KeySketch | undefined): Branch {
  const { project, element } = visit
  const links = Array.from(given, ([name, value]) => {
    const key = tree.scope!.key(name)
    if (value instanceof KeySketch) {
      project.contents.noteMapping(key, value)
      return { key, value, isJoined: key.cell.join(value.cell) }
    }
    project.written.add(name)
    project.contents.noteText(key, value)
    if (value) project.later.literals.push(() => noteLiteral(key.cell, value))
    return { key, value, isJoined: true }
  })
  const paramFor = (key: KeySketch, value: KeySketch | string): unknown =>
    value instanceof KeySketch ? { key: value.name } : convert(value, key.cell.type)
  const branch = visit.make('subtree', () => ({
    tree: tree.name,
    ...Object.fromEntries(links.map(({ key, value }) => [key.name, paramFor(key, value)])),
    ...(tally && { [tree.skip!.tally!.name]: { key: tally.name } }),
  }))
  project.later.mappings.push(() => {
    const clash = links.find(({ key, value, isJoined }) => !isJoined || (value && paramFor(key, value) === undefined))
    if (!clash) return
    const { key, value } = clash
    visit.warn(
      `This use of ${quote(tree.name)} becomes an action for you to write, because ${quote(key.name)} has another ` +
        `type there than ${quote(value instanceof KeySketch ? value.name : value)}.`,
    )
    const node = project.job.own(`${tree.name} (subtree)`).declare('action')
    Object.assign(branch, node.node(paramsOf(given), [], element.place))
  })
  return branch
}

function missing(visit: Visit, id: string, given: Given): Branch {
  const { project, element } = visit
  const branch: Branch = { type: id, isOwn: true, place: element.place }
  for (const value of given.values()) if (value instanceof KeySketch) project.contents.noteUnknown(value)
  project.later.ports.push(() => Object.assign(branch, project.job.missingTree(id, paramsOf(given), element.place)))
  return branch
}

/** Turns what a subtree does when it is skipped into what this use is asked for. */
function adapted(visit: Visit, { as, tally }: Skip, use: (tally: KeySketch | undefined) => Branch): Branch {
  const { skip } = visit
  if (!tally) return use(undefined)
  if (as !== 'running')
    return retrying(visit, skip, (ending) =>
      gathering(visit, ending, { gives: 'success', count: 1 }, (inner) => use(inner.tally)),
    )
  if (skip.as === 'running') return use(skip.tally)
  const skips = skipCounter(visit)
  const isSkipped = (): string => `${skips.name} == 1`
  return visit.over(
    'sequence',
    reset(visit, skips),
    visit.make('parallel', { success: 'one' }, [use(skips), visit.over('retry', visit.check(isSkipped))]),
    visit.ifElse(isSkipped, skipped(visit, skip), visit.ending('success')),
  )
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

  enterTree({ ...setting, tree, depth: setting.depth + 1 }, true)
  visit.ifHaltable(() => tree.ifHaltable.splice(0).forEach((work) => work()))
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
  return adapted(visit, tree.skip!, (tally) => link(visit, tree, given, tally))
}
