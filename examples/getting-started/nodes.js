import { action, condition, FAILURE, RUNNING, SUCCESS } from 'hordetree'
import { Position, Velocity } from './game.js'

const distance = (a, b) => Math.hypot(Position.x[b] - Position.x[a], Position.y[b] - Position.y[a])

export const nodes = {
  isNear: condition({
    params: { target: { type: 'entity' }, range: { type: 'number' } },
    test: (_world, eid, { target, range }) => target !== undefined && distance(eid, target) < range,
  }),

  chase: action({
    params: { target: { type: 'entity' }, speed: { type: 'number', default: 3 } },
    tick(_world, eid, { target, speed }) {
      if (target === undefined) return FAILURE
      const gap = distance(eid, target)
      if (gap < 1) return SUCCESS
      Velocity.x[eid] = ((Position.x[target] - Position.x[eid]) / gap) * speed
      Velocity.y[eid] = ((Position.y[target] - Position.y[eid]) / gap) * speed
      return RUNNING
    },
    stop(_world, eid) {
      Velocity.x[eid] = Velocity.y[eid] = 0
    },
  }),
}
