import { checkMade } from '../program/definitions/check-definition.ts'
import type { NodeDefinition, NodeDefinitions, NodeKind } from '../program/definitions/definition.ts'
import { composite, condition } from '../program/definitions/define.ts'
import type { DocumentNode } from '../base/document.ts'
import type { Reporter } from '../format/reporter.ts'
import { findWord } from '../format/scalars.ts'
import { SUBTREE } from '../format/subtree.ts'
import { nearestName, quote } from '../base/wording.ts'
import type { BuiltIn } from './nodes/built-in.ts'
import * as builtIns from './nodes/index.ts'
import { FAILURE } from '../base/status.ts'
import { UNKNOWN_PARAMS } from './read-params.ts'

const BUILT_INS = new Map<string, BuiltIn | typeof SUBTREE>([...Object.entries(builtIns), [SUBTREE, SUBTREE]])
const BUILT_IN_NAMES = [...BUILT_INS.keys()]

export const builtInNamed = (type: string): BuiltIn | typeof SUBTREE | undefined =>
  BUILT_INS.get(findWord(type, BUILT_IN_NAMES) ?? '')

// These take the place of unknown names while a tree is only being checked. They never run.
const STAND_INS = {
  node: composite({ params: UNKNOWN_PARAMS, tick: () => FAILURE }),
  call: condition({ params: UNKNOWN_PARAMS, test: () => false }),
}

export function checkDefinitions(nodes: NodeDefinitions): void {
  checkMade(nodes)
  successorsIn(nodes)
}

/** Current names, by former name. A former name that is in use again keeps its current meaning. */
function successorsIn(nodes: NodeDefinitions): Map<string, string> {
  const successors = new Map<string, string>()
  for (const [name, definition] of Object.entries(nodes)) {
    for (const former of definition.formerNames.filter((each) => !Object.hasOwn(nodes, each))) {
      const rival = successors.get(former)
      if (rival === undefined) successors.set(former, name)
      else if (nodes[rival] !== definition)
        throw new TypeError(`${quote(rival)} and ${quote(name)} both have the former name ${quote(former)}.`)
    }
  }
  return successors
}

/** The node types that a tree can use. The game's names win, so that a new built-in never breaks a game. */
export class Catalog {
  /** The names that got a stand-in, each with the kind that its uses call for. Any leaf counts as an action. */
  readonly missing = new Map<string, NodeKind>()
  private readonly registered: Map<string, NodeDefinition<never>>
  private readonly successors: Map<string, string>

  constructor(
    nodes: NodeDefinitions,
    /** True if the game's nodes are not available, so that an unknown name may well be right. */
    readonly isPartial = false,
    /** What to do about a name that is not known. */
    private readonly remedy = "add it to the game's nodes",
  ) {
    checkDefinitions(nodes)
    this.registered = new Map(Object.entries(nodes))
    this.successors = successorsIn(nodes)
  }

  successorOf(formerName: string): string | undefined {
    return this.successors.get(formerName)
  }

  find({
    type,
    own,
  }: Pick<DocumentNode, 'type' | 'own'>): NodeDefinition<never> | BuiltIn | typeof SUBTREE | undefined {
    return this.registered.get(type) ?? (own ? undefined : builtInNamed(type))
  }

  findRegistered(name: string): NodeDefinition<never> | undefined {
    return this.registered.get(name)
  }

  /** Reports a name that is neither built in nor registered, and returns a stand-in to go on with, if any. */
  standIn(
    kind: NodeKind,
    fault: string,
    name: string,
    known: Iterable<string>,
    report: Reporter,
  ): NodeDefinition | undefined {
    if (!this.isPartial) return report.error(`${fault}${report.suggest(name, known)} If it is yours, ${this.remedy}.`)
    const nearest = nearestName(name, [...known])
    const isMarked = (kind === 'action' || kind === 'composite') && builtInNamed(name)
    report.warning(
      `${quote(name)} is ${isMarked ? "marked as the game's own" : 'not built in'}, so the game must supply it.${nearest ? ` Or did you mean ${quote(nearest)}?` : ''}`,
    )
    if (kind !== 'action' || !this.missing.has(name)) this.missing.set(name, kind)
    return kind === 'condition' || kind === 'service' ? STAND_INS.call : STAND_INS.node
  }

  *names(): Iterable<string> {
    yield* this.registered.keys()
    yield* BUILT_IN_NAMES
  }

  *namesOfKind(wanted: NodeKind): Iterable<string> {
    for (const [name, { kind }] of this.registered) if (kind === wanted) yield name
  }
}
