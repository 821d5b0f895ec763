import {
  BehaviorTreeAssetManager,
  BehaviorTreeExecutionSystem,
  BehaviorTreeRuntimeComponent,
  NodeType,
  TaskStatus,
  type BehaviorNodeData,
  type NodeExecutionContext,
} from '@esengine/behavior-tree'
import { Core, Scene } from '@esengine/ecs-framework'
import { wrapLeaves, type Contestant, type Shape } from '../workloads/workload.ts'

/** One shared asset, an executor for each leaf, and a component on each entity of its own ECS. */
export const esengine: Contestant = (workload) => {
  const nodes = new Map<string, BehaviorNodeData>()
  function add(shape: Shape): string {
    const [nodeType, implementationType, children] =
      'name' in shape
        ? [shape.type === 'action' ? NodeType.Action : NodeType.Condition, shape.name, []]
        : [NodeType.Composite, shape.type === 'sequence' ? 'Sequence' : 'Selector', shape.children.map(add)]
    const id = `node${nodes.size}`
    nodes.set(id, { id, name: id, nodeType, implementationType, children, config: {} })
    return id
  }

  Core.create({ debug: false })
  const assets = new BehaviorTreeAssetManager()
  Core.services.registerInstance(BehaviorTreeAssetManager, assets)
  assets.loadAsset({ id: 'benchmark', name: 'benchmark', rootNodeId: add(workload.shape), nodes })
  const system = new BehaviorTreeExecutionSystem(Core.services)
  const executes = wrapLeaves(
    workload,
    { success: TaskStatus.Success, failure: TaskStatus.Failure, running: TaskStatus.Running },
    (leaf, yes, no) => (context: NodeExecutionContext) => (leaf(context.entity.tag) ? yes : no),
  )
  for (const [name, execute] of Object.entries(executes)) system.getExecutorRegistry().register(name, { execute })

  const scene = new Scene()
  scene.addSystem(system)
  Core.setScene(scene)
  for (let agent = 1; agent <= workload.agents; agent++) {
    const entity = scene.createEntity('agent')
    entity.tag = agent
    const runtime = Object.assign(new BehaviorTreeRuntimeComponent(), { treeAssetId: 'benchmark', autoStart: false })
    entity.addComponent(runtime).isRunning = true
  }
  return () => scene.update()
}
