import library from 'behaviortree'
import type { Contestant } from '../workload.ts'

/** Shared nodes, and a runner for each agent. */
export const behaviortree: Contestant = ({ agents, conditions, actions }) => {
  const { SUCCESS, FAILURE, RUNNING } = library
  const { isHurt, seesEnemy } = conditions
  const { flee, chase, attack, patrol, rest } = actions
  const sequence = (...runs: ((blackboard: { agent: number }) => unknown)[]): object =>
    new library.Sequence({ nodes: runs.map((run) => new library.Task({ run })) })

  const tree = new library.Selector({
    nodes: [
      sequence(
        ({ agent }) => (isHurt(agent) ? SUCCESS : FAILURE),
        ({ agent }) => (flee(agent) ? SUCCESS : RUNNING),
      ),
      sequence(
        ({ agent }) => (seesEnemy(agent) ? SUCCESS : FAILURE),
        ({ agent }) => (chase(agent) ? SUCCESS : RUNNING),
        ({ agent }) => (attack(agent) ? SUCCESS : RUNNING),
      ),
      sequence(
        ({ agent }) => (patrol(agent) ? SUCCESS : RUNNING),
        ({ agent }) => (rest(agent) ? SUCCESS : RUNNING),
      ),
    ],
  })
  const runners = Array.from(
    { length: agents },
    (_, index) => new library.BehaviorTree({ tree, blackboard: { agent: index + 1 } }),
  )
  return () => {
    for (const runner of runners) runner.step()
  }
}
