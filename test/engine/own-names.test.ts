import { Ajv } from 'ajv'
import { treeSchema, validateTree } from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { expect, test } from 'vitest'
import { documentOf, lines, node, problemsOf } from '../support/trees.ts'

const withWait = (own) => ({
  version: 1,
  name: 'test',
  root: 'pause',
  nodes: [{ id: 'pause', type: 'Wait', own, params: { duration: 5 } }],
})

test("a node marked as the game's own is never taken for the built-in one of its name", () => {
  const errorsOf = (document) => validateTree(document).filter(({ severity }) => severity === 'error')
  expect(errorsOf(withWait(true))).toEqual([])
  expect(errorsOf(withWait(false))).not.toEqual([])
  expect(problemsOf(() => dryRun(withWait(true), { dt: 1, ticks: 1, actions: { Walk: 'R' } }))).toMatchObject([
    {
      message: expect.stringContaining('The game has no node "Wait" of its own. If it is yours, list it in the script'),
    },
  ])
  expect(lines(dryRun(withWait(true), { dt: 1, ticks: 1, actions: { Wait: 'R' } }))).toEqual([
    'running: start Wait, tick Wait',
  ])
})

test('nor does the schema take it for that', () => {
  const ajv = new Ajv({ strict: false })
  const fits = ajv.compile(treeSchema())
  const bare = (own) => ({ ...withWait(own), nodes: [{ id: 'pause', type: 'wait', own }] })
  expect([fits(bare(true)), fits(bare(false))]).toEqual([true, false])
})

test("a dry run takes the game's composites for sequences, from their first child at each start", () => {
  const script = { dt: 1, ticks: 3, composites: ['Pipeline'], actions: { A: 'S', B: 'RFS' } }
  expect(lines(dryRun(documentOf(node('Pipeline', { rate: 2 }, 'A', 'B')), script))).toEqual([
    'running: start A, tick A, stop A, start B, tick B',
    'failure: tick B, stop B',
    'success: start A, tick A, stop A, start B, tick B, stop B',
  ])
})
