import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  createBehaviorSystem,
  createSnapshot,
  getActivePath,
  loadBehaviors,
  pauseBehavior,
  reloadTree,
  removeBehavior,
  resetBehavior,
  RUNNING,
  saveBehaviors,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const blackboard = { foe: { type: 'entity' }, isAngry: { type: 'bool' } }
const nodes = { Strike: action({ tick: () => RUNNING, canSleep: () => true }) }
const melee = (name = 'melee') => node('semaphore', { name, permits: 2, target: { key: 'foe' } }, 'Strike')

describe.each([...BACKENDS.map((backend) => [backend, 0]), ['generated', 8]])(
  '%s, %i version bits',
  (backend, bits) => {
    /** Two victims, with three attackers each, from two trees and several groups. */
    function brawl(root = melee()) {
      const world = createWorld(createEntityIndex(bits ? withVersioning(bits) : undefined))
      const system = createBehaviorSystem(world, { sleep: 'eager' })
      const trees = ['test', 'other'].map((name) =>
        compileTree(documentOf(root, { name, blackboard }), { backend, nodes }),
      )
      removeEntity(world, addEntity(world))
      const victims = [addEntity(world), addEntity(world)]
      const attackers = [0, 1, 2, 3, 4, 5].map((index) => {
        const eid = addEntity(world)
        addBehavior(world, eid, trees[index < 4 ? 0 : 1], { group: index, values: { foe: victims[index % 2] } })
        return eid
      })
      function strikers() {
        for (let count = 0; count < 3; count++) system(world, 1)
        return attackers.flatMap((eid, index) => (getActivePath(world, eid).length > 0 ? index : []))
      }
      const foe = agentKey(world, trees[0], 'foe', 'entity')
      return { world, trees, victims, attackers, strikers, foe }
    }

    test('each target has its own permits, which come back when an agent goes or turns to another', () => {
      const { world, victims, attackers, strikers, foe } = brawl()
      expect(strikers()).toEqual([0, 1, 2, 3])
      removeEntity(world, attackers[0])
      expect(strikers()).toEqual([1, 2, 3, 4])
      foe.set(attackers[1], victims[0])
      expect(strikers()).toEqual([2, 3, 4, 5])
    })

    test("whoever gets a dead target's id has all its permits, even while a paused agent is still inside", () => {
      const { world, victims, attackers, strikers, foe } = brawl()
      strikers()
      pauseBehavior(world, attackers[0])
      removeEntity(world, victims[0])
      expect(strikers()).toEqual([0, 1, 3])
      const newborn = addEntity(world)
      for (const index of [2, 4, 5]) foe.set(attackers[index], newborn)
      expect(strikers()).toEqual([0, 1, 2, 3, 4])
    })

    test('an agent needs only one permit for a target', () => {
      const { world, trees, attackers, strikers } = brawl(
        node('reactiveSelector', node('guard', { when: 'isAngry' }, melee()), melee()),
      )
      strikers()
      agentKey(world, trees[0], 'isAngry', 'bool').set(attackers[0], true)
      expect([strikers(), getActivePath(world, attackers[0])[1].id]).toEqual([[0, 1, 2, 3], 'guard'])
    })

    test('the counts follow a rollback, a load and a reload', () => {
      const { world, attackers, strikers, foe } = brawl()
      strikers()
      const snapshot = createSnapshot(world)
      snapshot.capture()
      const bytes = saveBehaviors(world)
      for (const goBack of [() => snapshot.restore(), () => loadBehaviors(world, bytes)]) {
        for (const eid of attackers) foe.set(eid, undefined)
        expect(strikers()).toEqual([])
        goBack()
        expect(strikers()).toEqual([0, 1, 2, 3])
      }
      reloadTree(world, documentOf(melee('duel'), { blackboard }))
      expect(strikers()).toEqual([0, 1, 2, 3, 4, 5])
    })

    test('why says that it is full, or has no target', () => {
      const { world, victims, attackers, strikers, foe } = brawl()
      strikers()
      foe.set(attackers[5], undefined)
      const why = (eid) => attachDebugger(world).why(eid, { tree: 'other', node: 'Strike' }).obstacles[0].message
      expect([why(attackers[4]), why(attackers[5])]).toEqual([
        `The semaphore "semaphore" is full: "melee" has 2 permits for entity ${victims[0]}, and other agents hold 2.`,
        'The semaphore "semaphore" has no target: foe is empty.',
      ])
    })
  },
)

describe.each(BACKENDS)('on the %s back end, leaving a semaphore that has a target', (backend) => {
  function duel(root, Strike) {
    const errors = []
    const onError = ({ node: id, cause }) => errors.push([id, cause.message])
    const staged = stage(root, { backend, blackboard, nodes: { Strike }, onError })
    const eid = staged.spawn()
    agentKey(staged.world, staged.tree, 'foe', 'entity').set(eid, addEntity(staged.world))
    return { ...staged, eid, errors }
  }
  const Miss = action({
    tick() {
      throw new Error('Missed')
    },
  })

  test.each([removeEntity, removeBehavior, resetBehavior])(
    'is no error when the last to tick is halted: %#',
    (halt) => {
      const { world, tick, eid, errors } = duel(melee(), nodes.Strike)
      tick()
      halt(world, eid)
      tick()
      expect(errors).toEqual([])
    },
  )

  test('is no error when a leaf removes its own agent', () => {
    const { tick, errors } = duel(melee(), action({ tick: (world, eid) => (removeEntity(world, eid), RUNNING) }))
    tick()
    expect(errors).toEqual([])
  })

  test("adds nothing to a leaf's error", () => {
    const { tick, errors } = duel(melee(), Miss)
    tick()
    expect(errors).toEqual([['Strike', 'Missed']])
  })

  test('takes no blame for the action that pre-empts it', () => {
    const queue = node('semaphore', { name: 'melee', target: { key: 'foe' } }, node('wait', { seconds: 99 }))
    const root = node('reactiveSelector', node('guard', { when: 'isAngry' }, 'Strike'), queue)
    const { world, tree, tick, eid, errors } = duel(root, Miss)
    tick()
    agentKey(world, tree, 'isAngry', 'bool').set(eid, true)
    tick()
    expect(errors).toEqual([['Strike', 'Missed']])
  })
})
