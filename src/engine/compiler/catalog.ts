import type { NodeDefinition, NodeDefinitions } from '../definitions/definition.ts'
import { isRecord } from '../format/json.ts'
import { findWord } from '../format/scalars.ts'
import { quote } from '../format/wording.ts'
import type { BuiltIn } from '../nodes/built-in.ts'
import * as builtIns from '../nodes/index.ts'

/** The compiler inlines these itself, so they need no definition. */
export const SUBTREE = 'subtree'

const BUILT_INS = new Map<string, BuiltIn | typeof SUBTREE>([...Object.entries(builtIns), [SUBTREE, SUBTREE]])
const BUILT_IN_NAMES = [...BUILT_INS.keys()]

/** The node types that a tree can use. The game's names win, so that a new built-in never breaks a game. */
export class Catalog {
  private readonly registered: Map<string, NodeDefinition<never>>

  constructor(nodes: NodeDefinitions) {
    this.registered = new Map(Object.entries(nodes))
    for (const [name, definition] of this.registered) {
      if (isRecord(definition) && typeof definition.run === 'function') continue
      throw new TypeError(`The node ${quote(name)} must be made by action(), condition(), decorator() or composite().`)
    }
  }

  find(type: string): NodeDefinition<never> | BuiltIn | typeof SUBTREE | undefined {
    return this.registered.get(type) ?? BUILT_INS.get(findWord(type, BUILT_IN_NAMES) ?? '')
  }

  findRegistered(name: string): NodeDefinition<never> | undefined {
    return this.registered.get(name)
  }

  *names(): Iterable<string> {
    yield* this.registered.keys()
    yield* BUILT_IN_NAMES
  }

  *conditionNames(): Iterable<string> {
    for (const [name, { kind }] of this.registered) if (kind === 'condition') yield name
  }
}
