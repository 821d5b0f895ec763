import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  createBehaviorSystem,
  RUNNING,
  SUCCESS,
  type Document,
  type Tree,
} from 'hordetree'
import type { Contestant } from '../workload.ts'

const document: Document = {
  version: 1,
  name: 'benchmark',
  root: 'decide',
  nodes: [
    { id: 'decide', type: 'selector', children: ['escape', 'fight', 'wander'] },
    { id: 'escape', type: 'sequence', children: ['isHurt', 'flee'] },
    { id: 'fight', type: 'sequence', children: ['seesEnemy', 'chase', 'attack'] },
    { id: 'wander', type: 'sequence', children: ['patrol', 'rest'] },
    ...['isHurt', 'flee', 'seesEnemy', 'chase', 'attack', 'patrol', 'rest'].map((type) => ({ id: type, type })),
  ],
}

export const hordetree =
  (backend: Tree['backend']): Contestant =>
  ({ agents, conditions: { isHurt, seesEnemy }, actions: { flee, chase, attack, patrol, rest } }) => {
    const nodes = {
      isHurt: condition({ test: (_, eid) => isHurt(eid) }),
      seesEnemy: condition({ test: (_, eid) => seesEnemy(eid) }),
      flee: action({ tick: (_, eid) => (flee(eid) ? SUCCESS : RUNNING) }),
      chase: action({ tick: (_, eid) => (chase(eid) ? SUCCESS : RUNNING) }),
      attack: action({ tick: (_, eid) => (attack(eid) ? SUCCESS : RUNNING) }),
      patrol: action({ tick: (_, eid) => (patrol(eid) ? SUCCESS : RUNNING) }),
      rest: action({ tick: (_, eid) => (rest(eid) ? SUCCESS : RUNNING) }),
    }
    const tree = compileTree(document, { nodes, backend })
    const world = createWorld()
    const behaviorSystem = createBehaviorSystem(world)
    for (let agent = 0; agent < agents; agent++) addBehavior(world, addEntity(world), tree)
    return () => behaviorSystem(world, 1 / 60)
  }
