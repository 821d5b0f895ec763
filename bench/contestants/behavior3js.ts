import b3 from 'behavior3js'
import type { Contestant } from '../workload.ts'

/** One shared tree, and a blackboard for each agent. */
export const behavior3js: Contestant = ({ agents, conditions, actions }) => {
  const { SUCCESS, FAILURE, RUNNING } = b3
  const { isHurt, seesEnemy } = conditions
  const { flee, chase, attack, patrol, rest } = actions
  const ask = (tick: (tick: { target: number }) => number): object => new (b3.Class(b3.Condition, { tick }))()
  const act = (tick: (tick: { target: number }) => number): object => new (b3.Class(b3.Action, { tick }))()
  const sequence = (...children: object[]): object => new b3.MemSequence({ children })

  const tree = new b3.BehaviorTree()
  tree.root = new b3.MemPriority({
    children: [
      sequence(
        ask(({ target }) => (isHurt(target) ? SUCCESS : FAILURE)),
        act(({ target }) => (flee(target) ? SUCCESS : RUNNING)),
      ),
      sequence(
        ask(({ target }) => (seesEnemy(target) ? SUCCESS : FAILURE)),
        act(({ target }) => (chase(target) ? SUCCESS : RUNNING)),
        act(({ target }) => (attack(target) ? SUCCESS : RUNNING)),
      ),
      sequence(
        act(({ target }) => (patrol(target) ? SUCCESS : RUNNING)),
        act(({ target }) => (rest(target) ? SUCCESS : RUNNING)),
      ),
    ],
  })
  const blackboards = Array.from({ length: agents }, () => new b3.Blackboard())
  return () => {
    for (let agent = 1; agent <= agents; agent++) tree.tick(agent, blackboards[agent - 1])
  }
}
