import { countOf, quote } from '../../../engine/base/index.ts'
import { checkDepth, refuse } from '../../findings.ts'
import { withConditions } from '../gates.ts'
import { isSubtreeTag, KINDS } from '../models.ts'
import { retrying } from '../skipping.ts'
import { Visit, type Branch, type Setting, type Skip } from '../visit.ts'
import type { Element } from '../xml.ts'
import { BLACKBOARD } from './blackboard.ts'
import { CONTROLS } from './controls.ts'
import { DECORATORS } from './decorators.ts'
import { LEAVES } from './leaves.ts'
import { ownNode } from './own.ts'
import { PARALLELS } from './parallels.ts'
import type { Rule } from './rule.ts'
import { subtree } from './subtree.ts'
import { switchOf } from './switch.ts'

const RULES = new Map<string, Rule>([
  ...Object.entries({ ...CONTROLS, ...PARALLELS, ...DECORATORS, ...LEAVES, ...BLACKBOARD }),
  ...[2, 3, 4, 5, 6].map((count) => [`Switch${count}`, switchOf(count)] as const),
])
const NAMES_BY_LOWER_CASE = new Map([...RULES.keys()].map((name) => [name.toLowerCase(), name]))
const UNMATCHED = /^(Loop(Int|Bool|Double|String)|WasEntryUpdated|SkipUnlessUpdated|WaitValueUpdate|ManualSelector)$/

function childrenWanted([least, most]: Rule['children']): string {
  if (most === 0) return 'no children'
  return `${most === Infinity ? 'at least ' : least < most ? `${least} or ` : ''}${countOf(most === Infinity ? least : most, 'child', 'children')}`
}

/** Gives text to say why the node is to be the user's, or nothing if the file says that it is. */
function builtIn(visit: Visit, rule: Rule): Branch | string | undefined {
  const { type, ports, childCount, element } = visit
  const { children, required = [], optional = [] } = rule
  const foreign = [...ports].filter(([port, text]) => text && !['ID', ...required, ...optional].includes(port))
  const hasChildren = childCount >= children[0] && childCount <= children[1]
  const isDeclared = visit.project.models.nodes.has(type)
  // Projects on version 3 often have their own "Sleep" or "Delay".
  if (isDeclared && (!hasChildren || required.some((port) => !ports.has(port)))) return undefined
  if (!hasChildren) {
    const fault = `takes ${childrenWanted(children)}, and this has ${childCount}`
    return foreign.length > 0 ? `the built-in one ${fault}` : refuse(element.place, `${quote(type)} ${fault}.`)
  }
  const lacking = required.find((port) => !ports.get(port)?.trim())
  if (lacking) return `it has no ${quote(lacking)}`
  let reason: string | undefined
  const branch = retrying(visit, rule.canStayStarted ? {} : visit.skip, (ending) => {
    if (!rule.canStayStarted) visit.skip = ending
    const made = rule.translate(visit)
    if (typeof made !== 'string') return made
    reason = made
    return visit.ending('failure')
  })
  if (reason) return reason
  for (const [port] of foreign) visit.warn(`${quote(port)} of ${quote(type)} has no counterpart, so it is left out.`)
  return branch
}

function ruleFor(visit: Visit): Rule | undefined {
  const { type, childCount, project } = visit
  if (RULES.has(type) || childCount === 0 || project.models.nodes.has(type)) return RULES.get(type)
  const name = NAMES_BY_LOWER_CASE.get(type.toLowerCase())
  const rule = RULES.get(name ?? '')
  if (!rule || childCount > rule.children[1]) return undefined
  visit.warn(`${quote(type)} is taken for the built-in ${quote(name)}.`)
  return rule
}

function bare(visit: Visit): Branch {
  const { element, project, type } = visit
  if (KINDS.has(element.tag) && !element.attributes.get('ID'))
    refuse(element.place, `${quote(element.tag)} needs an "ID".`)
  if (type === 'BehaviorTree') refuse(element.place, 'A "BehaviorTree" cannot be inside another. Use a "SubTree".')
  const rule = ruleFor(visit)
  const tree = rule ? undefined : project.usedBy(element, visit.setting.tree)
  if (isSubtreeTag(element.tag) || (tree && !project.open.includes(tree))) return subtree(visit, tree)
  const result = rule ? builtIn(visit, rule) : UNMATCHED.test(type) ? 'no node here does its work' : undefined
  if (typeof result === 'object') return result
  if (result) visit.warn(`${quote(type)} becomes a node for you to write, because ${result}.`)
  return ownNode(visit)
}

function labelled(visit: Visit): Branch {
  const { attributes } = visit.element
  const branch = bare(visit)
  const name = attributes.get('name')
  // Groot names a node after its type until it is given a name.
  if (name && name !== visit.type) branch.label = name
  branch.description = attributes.get('_description')
  return branch
}

export function translateNode(element: Element, setting: Setting): Branch {
  checkDepth(setting.depth, element.place)
  const visit = new Visit(element, setting)
  const { canSkip, skipsItself, passesSkip, skipsByPort, keepsState } = visit.facts
  const staysStarted = setting.skip.as === 'running' && keepsState
  const ending: Skip = !canSkip || (staysStarted && !skipsItself) ? {} : setting.skip
  return retrying(visit, ending, (outer) =>
    withConditions(visit, outer, (inner) => {
      visit.ownSkip = inner
      visit.skip = staysStarted ? setting.skip : passesSkip || skipsByPort ? inner : {}
      return labelled(visit)
    }),
  )
}
