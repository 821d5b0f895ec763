import { BehaviourTree, convertMDSLToJSON, State } from 'mistreevous'
import { wrapLeaves, type Contestant, type Shape } from '../workloads/workload.ts'

const textOf = (shape: Shape): string =>
  'name' in shape ? `${shape.type} [${shape.name}]` : `${shape.type} { ${shape.children.map(textOf).join(' ')} }`

/** Its nodes hold the running state, so each agent needs a tree of its own. */
export const mistreevous: Contestant = (workload) => {
  class Agent {
    [member: string]: unknown
    constructor(readonly id: number) {}
  }
  const methodsOf = (leaves: object, success: unknown): object =>
    wrapLeaves(
      { ...workload, ...leaves },
      { success, failure: false, running: State.RUNNING },
      (leaf, yes, no) =>
        function (this: Agent) {
          return leaf(this.id) ? yes : no
        },
    )
  Object.assign(Agent.prototype, methodsOf({ actions: {} }, true), methodsOf({ conditions: {} }, State.SUCCEEDED))

  const definition = convertMDSLToJSON(`root { ${textOf(workload.shape)} }`)
  const trees = Array.from(
    { length: workload.agents },
    (_, index) => new BehaviourTree(definition, new Agent(index + 1)),
  )
  return () => {
    for (const tree of trees) tree.step()
  }
}
