import type { NodeKind } from '../../engine/program/index.ts'
import { quote } from '../../engine/base/index.ts'
import type { Job } from '../job.ts'
import type { OwnNode } from '../own/own-node.ts'
import type { StubBody } from '../own/stubs.ts'
import { takeName } from '../tree-names.ts'
import type { Call, Definition } from './definition.ts'

/** In the order of their claims to a function's name. */
const KINDS = {
  action: 'action',
  condition: 'condition',
  callback: 'service',
  exit: 'decorator',
} as const satisfies Record<string, NodeKind>

export type Role = keyof typeof KINDS

/** Only a node of the game's hears that it is halted, so an exit callback is a decorator's `stop`. */
const EXIT_STUB: StubBody = {
  imports: ['SUCCESS'],
  lines: [
    "state: { succeeded: 'bool' },",
    'tick(_world, _eid, _params, ctx) {',
    '  const status = ctx.tickChild(0)',
    '  ctx.state.succeeded = status === SUCCESS',
    '  return status',
    '},',
    '// To write: the exit callback. Its result is in `_ctx.state.succeeded` and `_aborted`.',
    'stop(_world, _eid, _params, _aborted, _ctx) {},',
  ],
}

export function callsOf({ type, call, attributes }: Definition): [Role, Call][] {
  const calls: [Role, Call | undefined][] = [
    [type === 'action' ? 'action' : 'condition', call],
    ['condition', attributes.while],
    ['condition', attributes.until],
    ['callback', attributes.entry],
    ['callback', attributes.step],
    ['exit', attributes.exit],
  ]
  return calls.filter((each): each is [Role, Call] => each[1] !== undefined)
}

/** The agent's functions as nodes. A node is of one kind, so a function in several roles becomes a node for each. */
export class Functions {
  private readonly nodes = new Map<string, OwnNode>()

  /** `reserved` are the names of the actions that stand in for missing trees. */
  constructor(calls: readonly [Role, Call][], reserved: readonly string[], job: Job) {
    const claimed = new Set(reserved)
    const taken = new Set([...reserved, ...calls.map(([, { name }]) => name)])
    for (const role of Object.keys(KINDS) as Role[]) {
      for (const [, { name, place }] of calls.filter(([each]) => each === role)) {
        if (this.find(role, name)) continue
        const ownName = role !== 'action' && claimed.has(name) ? takeName(`${name}_${role}`, taken) : name
        claimed.add(name)
        if (ownName !== name)
          job.warnings.add(place, `${quote(name)} also serves in another role, so this node is ${quote(ownName)}.`)
        const node = job.own(ownName).declare(KINDS[role])
        if (role === 'exit') node.stub = EXIT_STUB
        this.nodes.set(`${role} ${name}`, node)
      }
    }
  }

  find(role: Role, name: string): OwnNode | undefined {
    return this.nodes.get(`${role} ${name}`)
  }
}
