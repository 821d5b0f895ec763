import library from 'behaviortree'
import { wrapLeaves, type Contestant, type Shape } from '../workloads/workload.ts'

/** Shared nodes, and a runner for each agent. */
export const behaviortree: Contestant = (workload) => {
  const runs = wrapLeaves(
    workload,
    { success: library.SUCCESS, failure: library.FAILURE, running: library.RUNNING },
    (leaf, yes, no) => (blackboard: { agent: number }) => (leaf(blackboard.agent) ? yes : no),
  )
  function build(shape: Shape): object {
    if ('name' in shape) return new library.Task({ run: runs[shape.name] })
    return new (shape.type === 'sequence' ? library.Sequence : library.Selector)({ nodes: shape.children.map(build) })
  }

  const tree = build(workload.shape)
  const runners = Array.from(
    { length: workload.agents },
    (_, index) => new library.BehaviorTree({ tree, blackboard: { agent: index + 1 } }),
  )
  return () => {
    for (const runner of runners) runner.step()
  }
}
