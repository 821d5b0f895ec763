import { removeEntity } from 'bitecs'
import {
  action,
  composite,
  createBehaviorReceiver,
  createBehaviorSender,
  FAILURE,
  getActivePath,
  getStatus,
  readBlackboard,
  reloadTree,
  resetBehavior,
  RUNNING,
  SUCCESS,
  agentKey,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, dryRunner, lines, logged, node, stage } from '../support/trees.ts'

const swing = node('uninterruptible', 'Swing')
const fleeOr = (other) => node('reactiveSelector', node('sequence', 'Hurt', 'Flee'), other)

describe.each(BACKENDS)('on the %s back end', (backend) => {
  const run = (root, ticks, script, blackboard) => lines(dryRunner(backend)(root, { ticks, ...script }, blackboard))

  test('a guard waits for a swing, while the rest of its branch is halted at once', () => {
    const root = node('guard', { when: 'Near()' }, node('parallel', swing, 'Shout'))
    expect(run(root, 4, { actions: { Swing: 'RRRS', Shout: 'R' }, conditions: { Near: 'SF' } })).toEqual([
      'running: start Swing, tick Swing, start Shout, tick Shout',
      'running: halt Shout, tick Swing',
      'running: tick Swing',
      'failure: tick Swing, stop Swing',
    ])
  })

  test.each([
    ['S', 'running: tick Swing, stop Swing, start Flee, tick Flee'],
    ['F', 'success: tick Swing, stop Swing, start Swing, tick Swing, stop Swing'],
  ])('nothing replaces a swing until it ends, and then the chooser decides afresh: %s', (last, line) => {
    const script = { actions: { Swing: 'RRS', Flee: 'R' }, conditions: { Hurt: `FS${last}` } }
    expect(run(fleeOr(swing), 3, script)).toEqual(['running: start Swing, tick Swing', 'running: tick Swing', line])
  })

  test('a timeout and a parallel give their own results afterwards, and the swing has one tick in each pass', () => {
    const actions = { Swing: 'RRRS', Fall: 'RF' }
    const expected = (first, second) => [first, second, 'running: tick Swing', 'failure: tick Swing, stop Swing']
    expect(run(node('timeout', { seconds: 1 }, swing), 4, { actions })).toEqual(
      expected('running: start Swing, tick Swing', 'running: tick Swing'),
    )
    expect(run(node('parallel', 'Fall', swing), 4, { actions })).toEqual(
      expected('running: start Fall, tick Fall, start Swing, tick Swing', 'running: tick Fall, stop Fall, tick Swing'),
    )
  })

  test("a windDown runs its exit after its body, and gives the body's result", () => {
    expect(run(node('windDown', 'Aim', 'Lower'), 3, { actions: { Aim: 'RF', Lower: 'RRS' } })).toEqual([
      'running: start Aim, tick Aim',
      'running: tick Aim, stop Aim, start Lower, tick Lower',
      'failure: tick Lower, stop Lower',
    ])
  })

  test('a soft halt stops the body and runs the exit, which a second does not stop', () => {
    const root = node('timeout', { seconds: 2 }, fleeOr(node('windDown', 'Aim', 'Lower')))
    expect(run(root, 4, { actions: { Aim: 'R', Lower: 'RRRS', Flee: 'R' }, conditions: { Hurt: 'FS' } })).toEqual([
      'running: start Aim, tick Aim',
      'running: halt Aim, start Lower, tick Lower',
      'running: tick Lower',
      'failure: tick Lower, stop Lower',
    ])
  })

  test('a branch that has to wait has not used up its limit or its cooldown, nor set its keys', () => {
    const enrage = node(
      'sequence',
      node('set', { key: 'phase', value: 2 }),
      node('set', { key: 'mood', value: "'wild'" }),
      node('limit', { times: 1 }, node('cooldown', { seconds: 99, after: 'start' }, 'Roar')),
    )
    const when = "Hurt() && phase == 0 && mood != 'wild'"
    const root = node('reactiveSelector', node('guard', { when, abort: 'none' }, enrage), swing)
    const script = { actions: { Swing: 'RRS', Roar: 'R' }, conditions: { Hurt: 'FS' } }
    expect(run(root, 3, script, { phase: { type: 'i32' }, mood: { type: 'string' } }).at(-1)).toBe(
      'running: tick Swing, stop Swing, start Roar, tick Roar',
    )
  })

  /** An agent whose guard has just asked for a halt, which an exit holds up. */
  function held(hooks) {
    const log = []
    const nodes = { Aim: logged(log, 'Aim'), Lower: logged(log, 'Lower', hooks) }
    const root = node('selector', node('guard', { when: '!isDone' }, node('windDown', 'Aim', 'Lower')), 'succeed')
    const blackboard = { isDone: { type: 'bool' } }
    const staged = stage(root, { backend, nodes, blackboard, onError() {} })
    const eid = staged.spawn()
    staged.tick()
    agentKey(staged.world, staged.tree, 'isDone', 'bool').set(eid, true)
    staged.tick()
    return { ...staged, eid, log, root, blackboard }
  }

  test.each([
    ['a removal', ({ world, eid }) => removeEntity(world, eid)],
    ['a reset', ({ world, eid }) => resetBehavior(world, eid)],
    ['a reload that drops it', ({ world }) => reloadTree(world, documentOf('succeed'))],
  ])('%s halts an exit at once', (_, halt) => {
    const staged = held()
    halt(staged)
    expect(staged.log.slice(2)).toEqual(['halt Aim 1', 'start Lower 1', 'tick Lower 1', 'halt Lower 1'])
  })

  test('a hard halt of a body runs no exit', () => {
    const log = []
    const nodes = { Aim: logged(log, 'Aim'), Lower: logged(log, 'Lower') }
    const { world, spawn, tick } = stage(node('windDown', 'Aim', 'Lower'), { backend, nodes })
    spawn()
    tick()
    removeEntity(world, 1)
    expect(log).toEqual(['start Aim 1', 'tick Aim 1', 'halt Aim 1'])
  })

  test('an exit that removes its agent, or throws, gets its one stop', () => {
    for (const tick of [(world, eid) => removeEntity(world, eid), () => JSON.parse('{')])
      expect(held({ tick }).log.slice(3)).toEqual(['start Lower 1', 'tick Lower 1', 'halt Lower 1'])
  })

  test('a wait goes on through a reload, and why says what holds it up', () => {
    const { world, eid, tick, log, root, blackboard } = held()
    reloadTree(world, documentOf({ ...root, children: [...root.children, node('fail')] }, { blackboard }))
    tick()
    const { summary } = attachDebugger(world).why(eid, { tree: 'test', node: 'Lower' })
    expect([log.slice(3), summary, readBlackboard(world, eid).isDone]).toEqual([
      ['start Lower 1', 'tick Lower 1', 'tick Lower 1'],
      '"Lower" is running. The guard "guard" is halting what it ran, and waits for the windDown "windDown" (at "Lower") to end.',
      true,
    ])
  })

  test('why tells of a swing that a better branch will have to wait for', () => {
    const root = node('reactiveSelector', node('guard', { when: 'isHurt' }, 'Flee'), swing)
    const nodes = { Flee: logged([], 'Flee'), Swing: logged([], 'Swing') }
    const { world, tree, spawn, tick } = stage(root, { backend, nodes, blackboard: { isHurt: { type: 'bool' } } })
    const eid = spawn()
    tick()
    agentKey(world, tree, 'isHurt', 'bool').set(eid, true)
    const why = () => attachDebugger(world).why(eid, { tree: 'test', node: 'Flee' }).summary
    const awaited = 'for the uninterruptible "uninterruptible" (at "Swing") to end.'
    expect([why(), (tick(), why())]).toEqual([
      `"Flee" is not running. Before it turns to "guard", "reactiveSelector" must wait ${awaited}`,
      `"Flee" is not running. The reactiveSelector "reactiveSelector" is halting what it ran, and waits ${awaited}`,
    ])
  })

  test('a client sees the exit running', () => {
    const { world, eid, tree } = held()
    const receiver = createBehaviorReceiver({ trees: [tree] })
    receiver.apply(createBehaviorSender(world).encode([eid]))
    expect(receiver.getActivePath(eid).map(({ id }) => id)).toEqual(getActivePath(world, eid).map(({ id }) => id))
  })

  test.each([
    ['halts a child', (ctx) => (ctx.haltChild(0), ctx.tickChild(1)), ['start Flee 1', 'tick Flee 1'], 'Flee'],
    ['ends', () => FAILURE, ['Switch stops: false'], undefined],
  ])("a composite of the game's that %s waits too", (_, later, afterwards, tip) => {
    const log = []
    const Switch = composite({
      tick: (_world, _eid, _params, ctx) => (ctx.now < 2 ? ctx.tickChild(0) : later(ctx)),
      stop: (_world, _eid, _params, aborted) => void log.push(`Switch stops: ${aborted}`),
    })
    const Swing = logged(log, 'Swing', { tick: () => (log.length < 4 ? RUNNING : SUCCESS) })
    const nodes = { Switch, Swing, Flee: logged(log, 'Flee') }
    const { world, spawn, tick } = stage(node('Switch', swing, 'Flee'), { backend, nodes })
    const eid = spawn()
    for (let count = 0; count < 3; count++) tick()
    expect([log.slice(2), getActivePath(world, eid).at(-1)?.id]).toEqual([
      ['tick Swing 1', 'tick Swing 1', 'stop Swing 1', ...afterwards],
      tip,
    ])
  })

  test.each([
    ['uninterruptible', swing],
    ['windDown', node('windDown', node('wait', { seconds: 99 }), 'Swing')],
  ])("a composite of the game's that ticks a %s, halts it and ends, ends once that has", (_, held) => {
    const log = []
    const Leash = composite({
      tick(_world, _eid, _params, ctx) {
        ctx.tickChild(0)
        ctx.tickChild(1)
        ctx.haltChild(0)
        ctx.haltChild(1)
        return FAILURE
      },
    })
    let ticks = 0
    const Swing = logged(log, 'Swing', { tick: () => (++ticks < 3 ? RUNNING : SUCCESS) })
    const root = node('Leash', held, node('wait', { seconds: 99 }))
    const { world, spawn, tick } = stage(root, { backend, nodes: { Leash, Swing } })
    const eid = spawn()
    const statuses = [1, 2, 3].map(() => (tick(), getStatus(world, eid)))
    expect(statuses).toEqual([RUNNING, RUNNING, FAILURE])
    expect(log).toEqual(['start Swing 1', 'tick Swing 1', 'tick Swing 1', 'tick Swing 1', 'stop Swing 1'])
  })

  test("a composite of the game's that halts a child and runs on is not ticked until the child has ended", () => {
    const log = []
    const Switch = composite({
      tick(_world, _eid, _params, ctx) {
        log.push('Switch')
        if (ctx.now < 2) return (ctx.tickChild(1), ctx.tickChild(0))
        ctx.haltChild(0)
        return RUNNING
      },
    })
    let ticks = 0
    const Swing = action({ tick: () => (++ticks < 4 ? RUNNING : SUCCESS) })
    const nodes = { Switch, Swing, Shout: logged(log, 'Shout') }
    const { spawn, tick } = stage(node('Switch', swing, 'Shout'), { backend, nodes })
    spawn()
    const passes = [1, 2, 3, 4].map(() => (tick(), log.splice(0)))
    expect(passes.slice(1)).toEqual([['Switch', 'halt Shout 1'], [], ['Switch']])
  })
})
