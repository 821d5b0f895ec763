import { createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createBehaviorSystem,
  createTierSystem,
  parseTree,
  pauseBehavior,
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
])('%s refuses options that it would ignore', (name, call) => {
  expect(() => call({ bindings: {} })).toThrow(`${name} has no option "bindings".`)
  expect(() => call(true)).toThrow(`${name} takes its options as an object`)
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
