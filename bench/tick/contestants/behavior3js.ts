import b3 from 'behavior3js'
import { wrapLeaves, type Contestant, type Shape } from '../workloads/workload.ts'

/** One shared tree, and a blackboard for each agent. */
export const behavior3js: Contestant = (workload) => {
  const ticks = wrapLeaves(
    workload,
    { success: b3.SUCCESS, failure: b3.FAILURE, running: b3.RUNNING },
    (leaf, yes, no) => (tick: { target: number }) => (leaf(tick.target) ? yes : no),
  )
  // One class for each kind of leaf, with `tick` on the instance, keeps the library's own call sites fast.
  const kinds = { condition: b3.Class(b3.Condition, {}), action: b3.Class(b3.Action, {}) }
  function build(shape: Shape): object {
    if ('name' in shape) return Object.assign(new kinds[shape.type](), { tick: ticks[shape.name] })
    return new (shape.type === 'sequence' ? b3.MemSequence : b3.MemPriority)({ children: shape.children.map(build) })
  }

  const { agents } = workload
  const tree = new b3.BehaviorTree()
  tree.root = build(workload.shape)
  const blackboards = Array.from({ length: agents }, () => new b3.Blackboard())
  return () => {
    for (let agent = 1; agent <= agents; agent++) tree.tick(agent, blackboards[agent - 1])
  }
}
