import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous'
import type { Contestant } from '../workload.ts'

const DEFINITION = `root {
  selector {
    sequence { condition [isHurt] action [flee] }
    sequence { condition [seesEnemy] action [chase] action [attack] }
    sequence { action [patrol] action [rest] }
  }
}`

/** Its nodes hold the running state, so each agent needs a tree of its own. */
export const mistreevous: Contestant = ({ agents, conditions, actions }) => {
  const { SUCCEEDED, RUNNING } = State
  const { isHurt, seesEnemy } = conditions
  const { flee, chase, attack, patrol, rest } = actions

  class Agent {
    [member: string]: unknown
    constructor(readonly id: number) {}
    isHurt(): boolean {
      return isHurt(this.id)
    }
    seesEnemy(): boolean {
      return seesEnemy(this.id)
    }
    flee(): State {
      return flee(this.id) ? SUCCEEDED : RUNNING
    }
    chase(): State {
      return chase(this.id) ? SUCCEEDED : RUNNING
    }
    attack(): State {
      return attack(this.id) ? SUCCEEDED : RUNNING
    }
    patrol(): State {
      return patrol(this.id) ? SUCCEEDED : RUNNING
    }
    rest(): State {
      return rest(this.id) ? SUCCEEDED : RUNNING
    }
  }

  const definition = convertMDSLToJSON(DEFINITION)
  const trees = Array.from({ length: agents }, (_, index) => new BehaviourTree(definition, new Agent(index + 1)))
  return () => {
    for (const tree of trees) tree.step()
  }
}
