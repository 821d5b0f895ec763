import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorReceiver, createBehaviorSender, createBehaviorSystem } from 'hordetree'

const document = {
  version: 1,
  name: 'sentry',
  root: 'watch',
  blackboard: { ammo: { type: 'i32', default: 6, sync: true }, plan: { type: 'string' } },
  nodes: [
    { id: 'watch', type: 'sequence', children: ['fire', 'reload'] },
    { id: 'fire', type: 'set', params: { key: 'ammo', value: 'ammo - 1' } },
    { id: 'reload', type: 'wait', params: { seconds: 2 } },
  ],
}

// The server makes a sender for each connection.
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
const eid = addEntity(world)
addBehavior(world, eid, compileTree(document))
const position = { x: new Float32Array(100), y: new Float32Array(100) }
position.x[eid] = 3.14
const sender = createBehaviorSender(world, { position, precision: 0.25 })

// The client makes a receiver for each connection.
const receiver = createBehaviorReceiver({ trees: [document] })

behaviorSystem(world, 1 / 60)
const message = sender.encode([eid]) // a Uint8Array, for any transport that is reliable and ordered

for (const seen of receiver.apply(message).entered) {
  const path = receiver.getActivePath(seen).map((node) => node.id)
  console.log(path, receiver.readBlackboard(seen)) // [ 'watch', 'reload' ] { ammo: 5 }
  console.log(receiver.getPose(seen)?.x) // 3.25
}
