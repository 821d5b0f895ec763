import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, parseTree, reloadTree, RUNNING } from 'hordetree'

const fileWith = (type: string) =>
  `{ "version": 1, "name": "sentry", "root": "job", "nodes": [{ "id": "job", "type": "${type}" }] }`
const nodes = { patrol: action({ tick: () => RUNNING }), sleep: action({ tick: () => RUNNING }) }

const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
addBehavior(world, addEntity(world), compileTree(parseTree(fileWith('patrol')), { nodes }))
behaviorSystem(world, 1 / 60)

const text = fileWith('sleep')
const { kept, halted } = reloadTree(world, parseTree(text))
console.log(kept, halted) // [] [ { entity: 1, tree: 'sentry', node: 'job' } ]
