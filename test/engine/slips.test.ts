import { createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  buildTree,
  compileTree,
  composite,
  condition,
  createBehaviorReceiver,
  createBehaviorSystem,
  createTierSystem,
  decorator,
  parseTree,
  pauseBehavior,
  promiseAction,
  service,
  setTickBudget,
  stringifyTree,
  SUCCESS,
  validateTree,
} from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const document = documentOf('succeed')

test.each([
  ['createBehaviorSystem', (options) => createBehaviorSystem(createWorld(), options)],
  ['compileTree', (options) => compileTree(document, options)],
  ['validateTree', (options) => validateTree(document, options)],
  ['dryRun', (options) => dryRun(document, { dt: 1, ticks: 1 }, options)],
  ['parseTree', (options) => parseTree(JSON.stringify(document), options)],
  ['stringifyTree', (options) => stringifyTree(document, options)],
  ['pauseBehavior', (options) => pauseBehavior(stage('succeed').world, 1, options)],
  ['createTierSystem', (options) => createTierSystem(stage('succeed').world, options)],
  ['createBehaviorReceiver', (options) => createBehaviorReceiver(options)],
  ['buildTree', (options) => buildTree(options, (make) => make.succeed())],
  ['with', (options) => buildTree({ name: 'tree' }, (make) => make.succeed().with(options))],
])('%s refuses options that it would ignore', (name, call) => {
  expect(() => call({ bindings: {} })).toThrow(`${name} has no option "bindings".`)
  expect(() => call(true)).toThrow(`${name} takes its options as an object`)
})

const tick = () => SUCCESS

test.each([
  ['action', action, { tick }, 'children'],
  ['condition', condition, { test: () => true }, 'parms'],
  ['service', service, { run() {} }, 'seconds'],
  ['decorator', decorator, { tick }, 'children'],
  ['composite', composite, { tick }, 'childs'],
  ['promiseAction', promiseAction, { start: async () => {} }, 'state'],
])('%s() refuses a field that it would ignore', (name, make, needed, stray) => {
  expect(make(needed).kind).toBeDefined()
  expect(() => make({ ...needed, [stray]: {} })).toThrow(`${name}() has no option "${stray}".`)
})

test.each([
  [{ type: 'number', defualt: 4 }, 'The param "it" has no field "defualt".'],
  [{ type: 'string', values: ['a'] }, 'has no field "values"'],
  [{ type: 'list', of: { type: 'integer', minimum: 1 } }, 'The param "it.of" has no field "minimum".'],
  [{ type: 'record', fields: { far: { type: 'boolean', optinal: true } } }, '"far" has no field "optinal"'],
  [{ type: 'record' }, 'needs "fields"'],
  [{ type: 'number', min: NaN }, 'allows no number from NaN to Infinity'],
  [{ type: 'number', min: 2, max: 1 }, 'allows no number from 2 to 1'],
])('the param %j is refused', (it, message) => {
  expect(() => action({ params: { it }, tick })).toThrow(message)
})

test("a composite's children are a count or a range of counts", () => {
  expect(composite({ tick, children: { min: 1 } }).children).toEqual({ min: 1, max: Infinity })
  expect(() => composite({ tick, children: { least: 1 } })).toThrow('"children" has no field "least".')
  for (const children of [NaN, -1, 1.5, { min: 3, max: 2 }])
    expect(() => composite({ tick, children })).toThrow('"children" must be a count')
})

test('a budget and a tier refuse fields that they would ignore', () => {
  const { world } = stage('succeed')
  expect(() => setTickBudget(world, { agents: 5, millis: 2 })).toThrow('A budget has no field "millis".')
  const tiers = [
    { within: 5, interval: 1 },
    { interval: 4, beyond: 20 },
  ]
  expect(() => createTierSystem(world, { position: { x: [], y: [] }, focus: () => [], tiers })).toThrow(
    'tiers[1] has no field "beyond".',
  )
})

test('subtrees that are no list of documents are named as such', () => {
  expect(() => compileTree(document, { subtrees: { document } })).toThrow('"subtrees" must be a list of documents')
  expect(() => compileTree(document, { subtrees: [compileTree(document)] })).toThrow('got a compiled tree')
})

test('a system that is called without its world says what it takes', () => {
  expect(() => createBehaviorSystem(createWorld())(0.1)).toThrow('takes the world and then dt')
})

test('a vector that lacks an axis, and a key type in a param, are told what would do', () => {
  const { world, tree, spawn } = stage('succeed', { blackboard: { home: { type: 'vec3' } } })
  expect(() => addBehavior(world, spawn(), tree, { values: { home: { x: 1, y: 2 } } })).toThrow('takes { x, y, z }')
  expect(() => action({ params: { speed: { type: 'f32' } }, tick: () => SUCCESS })).toThrow('Use "number", ')
})

test.each(BACKENDS)('an assignment to a param that is only read names the mend: %s', (backend) => {
  const fill = action({
    params: { into: { type: 'number' } },
    tick: (_world, _eid, params) => ((params.into = 1), SUCCESS),
  })
  const blackboard = { wood: { type: 'f32' } }
  const { spawn, tick } = stage(node('fill', { into: { key: 'wood' } }), { nodes: { fill }, blackboard, backend })
  spawn()
  expect(tick).toThrow('write: true')
})
