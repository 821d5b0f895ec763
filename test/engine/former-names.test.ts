import { addEntity, createWorld } from 'bitecs'
import {
  action,
  compileTree,
  composite,
  condition,
  createBehaviorSystem,
  decorator,
  loadBehaviors,
  parseTree,
  promiseAction,
  reloadTree,
  RUNNING,
  saveBehaviors,
  service,
  SUCCESS,
  validateTree,
} from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, lines, node, problemsOf, stage } from '../support/trees.ts'

const NUMBER = { type: 'number' }

function gameNodes(log = []) {
  const note = (name) => (_world, _eid, params) =>
    log.push(
      `${name} ${Object.keys(params)
        .map((key) => params[key])
        .join()}`,
    ) > 0
  return {
    walk: action({
      params: { speed: NUMBER, laps: { type: 'integer', default: 1 } },
      formerNames: ['Stroll'],
      formerParams: { Laps: 'laps', kmh: (kmh) => ({ speed: Number(kmh) / 3.6 }) },
      start: note('walk'),
      tick: () => SUCCESS,
    }),
    isLate: condition({
      params: { seconds: NUMBER, slack: { ...NUMBER, default: 0 } },
      formerNames: ['overdue', 'tardy'],
      formerParams: { ms: (ms) => ({ seconds: Number(ms) / 1000 }) },
      formerArguments: { overdue: ['slack', 'ms'] },
      test: note('isLate'),
    }),
    says: condition({ params: { text: { type: 'string' } }, formerNames: ['said'], test: note('says') }),
    scan: service({ formerNames: ['look'], run: note('scan') }),
  }
}

function logOf(root) {
  const log = []
  const { spawn, tick } = stage(root, { nodes: gameNodes(log), blackboard: { look: { type: 'f32', default: 2 } } })
  spawn()
  tick()
  return log
}

test.each([
  [node('Stroll', { kmh: 36, Laps: { key: 'laps' } }), 'walk 10,4'],
  [node('walk', { kmh: '36' }), 'walk 10,1'],
  [node('Stroll', { speed: 10 }), 'walk 10,1'],
  [node('walk', { speed: 10 }), 'walk 10,1'],
])('old and current params give the same: %j', (root, expected) => {
  const log = []
  const { spawn, tick } = stage(root, { nodes: gameNodes(log), blackboard: { laps: { type: 'i32', default: 4 } } })
  spawn()
  tick()
  expect(log).toEqual([expected])
})

test('calls in expressions are renamed, and their arguments converted', () => {
  const when = `overdue(max(look, 1) + 1, 500) && said ('said(a, b)')`
  expect(logOf(node('service', { run: 'look', seconds: 1 }, node('check', { when })))).toEqual([
    'scan ',
    'isLate 0.5,3',
    'says said(a, b)',
  ])
  expect(logOf(node('service', { run: 'look()', seconds: 1 }, 'succeed'))).toEqual(['scan '])
})

test('every kind of node can have former names, which win over built-in ones', () => {
  const tick = (_world, _eid, _params, ctx) => ctx.tickChild(0)
  const nodes = {
    group: composite({ formerNames: ['Group'], tick }),
    wrap: decorator({ formerNames: ['invert'], tick }),
    fetch: promiseAction({
      params: { url: { type: 'string' } },
      formerNames: ['Get'],
      formerParams: { Url: 'url' },
      start: () => new Promise(() => {}),
    }),
  }
  expect(validateTree(documentOf(node('Group', node('Get', { Url: '/' }))), { nodes })).toEqual([])
  expect(lines(dryRun(documentOf(node('invert', 'succeed')), { dt: 1, ticks: 1 }, { nodes }))).toEqual(['success:'])
})

test('a script can name a node by either name', () => {
  for (const name of ['walk', 'Stroll']) {
    const trace = dryRun(documentOf('Stroll'), { dt: 1, ticks: 1, actions: { [name]: 'R' } }, { nodes: gameNodes() })
    expect(lines(trace)).toEqual([`running: start ${name}, tick ${name}`])
  }
})

test.each([
  [node('walk', { kmh: 3, speed: 1 }), '"kmh" and "speed" both set "speed"'],
  [node('walk', { kmh: { key: 'pace' } }), 'its function gave NaN for "speed"'],
  [node('check', { when: 'tardy(500)' }), 'must say in "formerArguments"'],
  [node('check', { when: 'overdue(0, 2 * 250)' }), '"2 * 250" is computed'],
  [node('check', { when: 'overdue(0)' }), 'no value for "seconds"'],
  [node('check', { when: 'overdue(0, 1, 2)' }), 'it took 2 arguments'],
  [node('check', { when: 'said(' }), '"said(" is not an expression'],
])('what cannot be converted is refused: %j', (root, message) => {
  expect(problemsOf(() => compileTree(documentOf(root), { nodes: gameNodes() }))[0].message).toContain(message)
})

test('a fault in a renamed param of a version-0 file points at the old one', () => {
  const document = parseTree(`{ "treeName": "t", "rootNodeGuid": "a", "allNodeDataList": [
    { "guid": "a", "nodeType": "ActionNode:Stroll", "parameters": [
      { "key": "kmh", "value": 3 },
      { "key": "Laps", "value": "many" } ] } ] }`)
  expect(validateTree(document, { nodes: gameNodes() })).toMatchObject([{ severity: 'error', node: 'a', line: 4 }])
})

test('declarations that could be read in two ways are refused', () => {
  const define = (options) => action({ params: { speed: NUMBER }, tick: () => SUCCESS, ...options })
  expect(() => define({ formerParams: { speed: () => ({}) } })).toThrow('"speed" is still a param')
  expect(() => define({ formerParams: { pace: 'sped' } })).toThrow('Did you mean "speed"?')
  expect(() => define({ formerNames: 'go' })).toThrow('a list of names')
  expect(() => define({ formerArguments: { go: ['speed'] } })).toThrow('"go" must be a former name')
  const nodes = { walk: define({ formerNames: ['go'] }), run: define({ formerNames: ['go'] }) }
  expect(() => compileTree(documentOf('succeed'), { nodes })).toThrow('both have the former name "go"')
})

describe.each(BACKENDS)('agents go on after their nodes are renamed (%s)', (backend) => {
  function revision(actionName, serviceName, log, [oldAction, oldService] = []) {
    const nodes = {
      [actionName]: action({
        formerNames: oldAction && [oldAction],
        state: { steps: 'i32' },
        start: () => log.push('start'),
        tick: (_world, _eid, _params, { state }) => (log.push(`step ${++state.steps}`), RUNNING),
        stop: () => log.push('stop'),
      }),
      [serviceName]: service({
        formerNames: oldService && [oldService],
        state: { spot: 'vec2' },
        run(_world, _eid, _params, { state }) {
          state.spot = { x: 0, y: state.spot.y + 1 }
          log.push(`scan ${state.spot.y}`)
        },
      }),
    }
    return { nodes, root: node('service', { run: 'look', seconds: 0 }, 'Stroll') }
  }
  function midWalk() {
    const log = []
    const before = revision('Stroll', 'look', log)
    const staged = stage(before.root, { nodes: before.nodes, backend })
    staged.spawn()
    staged.tick()
    log.length = 0
    const { root, nodes } = revision('walk', 'scan', log, ['Stroll', 'look'])
    return { ...staged, log, renamed: compileTree(documentOf(root), { nodes, backend }) }
  }

  test('by a load', () => {
    const { world, log, renamed } = midWalk()
    const later = createWorld()
    addEntity(later)
    const system = createBehaviorSystem(later)
    expect(loadBehaviors(later, saveBehaviors(world), { trees: [renamed] }).dropped).toEqual([])
    system(later, 1)
    expect(log).toEqual(['scan 2', 'step 2'])
  })

  test('by a reload', () => {
    const { world, tick, log, renamed } = midWalk()
    expect(reloadTree(world, renamed)).toMatchObject({ kept: [{ node: 'Stroll' }], halted: [] })
    tick()
    expect(log).toEqual(['scan 2', 'step 2'])
  })
})
