import { removeEntity } from 'bitecs'
import { compileTree, condition, getActivePath, hashState, reloadTree, sendEvent } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { debugged, KEYS, ref } from '../support/debugged.ts'
import { BACKENDS, documentOf, node } from '../support/trees.ts'

const decide = node('reactiveSelector', node('guard', { when: 'alarm' }, 'Flee'), 'Walk')

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('a hit lets the tick finish, then pauses, and tells of the moment itself', () => {
    const root = node('sequence', 'Hit', node('set', { key: 'health', value: 1 }), 'Walk')
    const { world, debug, eid, spawn, run } = debugged(root, { backend })
    const last = [spawn(), spawn()].at(-1)
    const breakpoint = { ...ref('Hit'), on: 'success' }
    const id = debug.addBreakpoint(breakpoint)
    let seen
    debug.onPauseChange(() => (seen ??= debug.agent(last).running))
    run(3)
    expect(debug.hit).toEqual({
      id,
      breakpoint,
      entity: eid,
      tick: 1,
      blackboard: { health: 100, alarm: false },
      others: 2,
    })
    expect([debug.isPaused, seen]).toEqual([true, [ref('sequence'), ref('Walk')]])
    debug.resume()
    debug.removeBreakpoint(id)
    const late = spawn()
    run(1)
    expect([debug.hit, debug.breakpoints(), getActivePath(world, late).length]).toEqual([undefined, [], 2])
  })

  test('one for an agent takes no other, nor the next entity with its id', () => {
    const { world, debug, spawn, run } = debugged('Hit', { backend })
    const [, eid] = [spawn(), spawn(), spawn()]
    debug.addBreakpoint({ ...ref('Hit'), on: 'entry', entity: eid })
    run(1)
    expect(debug.hit).toMatchObject({ entity: eid, others: 0 })
    debug.resume()
    removeEntity(world, eid)
    expect(spawn()).toBe(eid)
    run(1)
    expect([debug.isPaused, debug.breakpoints()[0].problem]).toEqual([false, `Entity ${eid} has been removed.`])
  })

  test('a despawn between ticks hits one on a halt at once', () => {
    const { world, debug, eid, run } = debugged(decide, { backend })
    run(1)
    debug.addBreakpoint({ ...ref('Walk'), on: 'halt', when: 'health == 7' })
    debug.setKey(eid, 'health', 7)
    removeEntity(world, eid)
    expect([debug.isPaused, debug.hit.entity, debug.hit.blackboard.health]).toEqual([true, eid, 7])
  })

  test('it survives reloads, and waits while its node or its key is gone', () => {
    const { world, debug, run } = debugged(node('sequence', 'No', 'Hit'), { backend })
    debug.addBreakpoint({ ...ref('Hit'), on: 'success', when: 'health > 50' })
    const after = (root, blackboard) => {
      reloadTree(world, documentOf(root, { blackboard }))
      run(1)
      return [debug.isPaused, debug.breakpoints()[0].problem]
    }
    expect(after('Miss', KEYS)).toEqual([false, expect.stringContaining('has no node "Hit"')])
    expect(after('Hit', {})).toEqual([false, expect.stringContaining('no key "health"')])
    expect(after(node('invert', 'Hit'), KEYS)).toEqual([true, undefined])
  })

  test("one in a subtree serves each use, in each tree, with that use's keys", () => {
    const subtrees = [documentOf('Hit', { name: 'strike', blackboard: { force: { type: 'i32' } } })]
    const use = (force) => node('subtree', { tree: 'strike', force })
    const { debug, nodes, spawn, run } = debugged(node('sequence', use(1), use(5), use(6)), { backend, subtrees })
    debug.addBreakpoint({ ...ref('Hit', 'strike'), on: 'entry', when: 'force > 2' })
    spawn(compileTree(documentOf(use(9), { name: 'later' }), { nodes, subtrees, backend }))
    run(1)
    expect(debug.hit.others).toBe(2)
  })

  test('its expression, and asking why, leave dice, events, state and keys alone', () => {
    const Greedy = condition({
      params: { into: { type: 'number', write: true } },
      state: { asked: 'i32', word: 'string' },
      test(_world, _eid, params, ctx) {
        params.into = ctx.random()
        ctx.state.word += '!'
        return ++ctx.state.asked < 0
      },
    })
    const root = node(
      'selector',
      node('guard', { when: "Greedy(health) || !event('go')" }, 'Miss'),
      node('Greedy', { into: { key: 'health' } }),
      'Hit',
    )
    const hashes = [false, true].map((isWatched) => {
      const { world, debug, eid, run } = debugged(root, { backend, nodes: { Greedy } })
      if (isWatched) debug.addBreakpoint({ ...ref('guard'), on: 'entry', when: "event('go') && Greedy(health)" })
      return Array.from({ length: 3 }, () => {
        sendEvent(world, eid, 'go')
        if (isWatched) for (const id of ['Miss', 'Greedy']) debug.why(eid, ref(id))
        run(1)
        return hashState(world)
      })
    })
    expect(hashes[1]).toEqual(hashes[0])
  })
})

test('a condition that throws in the expression is a hit, and does the agent no harm', () => {
  const Boom = condition({ test: () => JSON.parse('{') })
  const { debug, eid, run } = debugged('Walk', { nodes: { Boom } })
  debug.addBreakpoint({ ...ref('Walk'), on: 'entry', when: 'Boom()' })
  run(1)
  expect([debug.hit.error, debug.agent(eid).running]).toEqual([expect.stringContaining('JSON'), [ref('Walk')]])
})

test.each([
  [{ node: 'Wakl' }, 'has no node "Wakl". Did you mean "Walk"?'],
  [{ tree: 'tests' }, 'a tree named "tests". Did you mean "test"?'],
  [{ on: 'enter' }, '"on" must be "entry", "success", "failure" or "halt"'],
  [{ when: 'helth < 3' }, 'Did you mean "health"?'],
  [{ when: 'health' }, 'Expected true or false'],
  [{ when: "event('go')" }, 'never mentions the event "go"'],
  [{ entity: 99 }, 'Entity 99 does not exist'],
  [{ if: 'alarm' }, 'no option "if"'],
])('%j is refused', (fields, message) => {
  const { debug } = debugged(decide)
  expect(() => debug.addBreakpoint({ ...ref('Walk'), on: 'entry', ...fields })).toThrow(message)
  expect(debug.breakpoints()).toEqual([])
})
