import { addEntity, createWorld, query } from 'bitecs'

export const world = createWorld()
export const Position = { x: new Float32Array(1000), y: new Float32Array(1000) }
export const Velocity = { x: new Float32Array(1000), y: new Float32Array(1000) }

export function spawn(x, y) {
  const eid = addEntity(world, Position, Velocity)
  Position.x[eid] = x
  Position.y[eid] = y
  return eid
}

export function movementSystem(world, dt) {
  for (const eid of query(world, [Position, Velocity])) {
    Position.x[eid] += Velocity.x[eid] * dt
    Position.y[eid] += Velocity.y[eid] * dt
  }
}
