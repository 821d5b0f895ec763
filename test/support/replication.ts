import { createBehaviorReceiver, createBehaviorSender } from 'hordetree'
import { node, stage } from './trees.ts'

export const synced = (type, more) => ({ type, ...more, sync: true })

export const SAMPLES = {
  f32: [0, -0, 0.1, -Infinity],
  f64: [0.1, 1e300, 0],
  i32: [0, -1, 2 ** 31 - 1, -(2 ** 31)],
  bool: [true, false],
  enum: ['calm', 'angry'],
  vec2: [
    { x: 1, y: 2 },
    { x: 1, y: 0.3 },
  ],
  vec3: [
    { x: 1, y: 2, z: 3 },
    { x: 0, y: 2, z: -7 },
  ],
  string: ['', '\ufeffgrüß 🐉', 'half \ud83d', 'long'.repeat(100)],
  entity: [undefined, 1, 2, 3],
}

/** Each type in each scope. */
export const EVERY_KEY = Object.fromEntries(
  ['agent', 'group', 'shared'].flatMap((scope) =>
    Object.keys(SAMPLES).map((type) => [
      `${scope}_${type}`,
      synced(type, { scope, ...(type === 'enum' && { values: SAMPLES.enum }) }),
    ]),
  ),
)

export const viewOf = (receiver) =>
  Object.fromEntries(
    receiver
      .getAgents()
      .map((eid) => [eid, [receiver.getTreeName(eid), receiver.getActivePath(eid), receiver.readBlackboard(eid)]]),
  )

/** A server and one client. `send` takes a message from one to the other. */
export function link(root = node('wait', { seconds: 2 }), options = { blackboard: { health: synced('f32') } }) {
  const scene = stage(root, options)
  const sender = createBehaviorSender(scene.world)
  const receiver = createBehaviorReceiver({ trees: [scene.tree] })
  return { ...scene, sender, receiver, send: (eids) => receiver.apply(sender.encode(eids)) }
}
