import fc from 'fast-check'
import { dryRun } from 'hordetree/testing'
import { expect, test } from 'vitest'
import { modelRun } from '../support/model.ts'
import { blackboard, CONDITIONS, ownNodes, scripts, trees } from '../support/random-trees.ts'
import { BACKENDS, documentOf, lines, node } from '../support/trees.ts'

test.each([
  { size: 14, numRuns: 1000 },
  { size: 60, numRuns: 500 },
  { size: 400, numRuns: 60 },
  { size: 4000, numRuns: 20 },
])('both back ends follow the rules on random trees of up to $size nodes', ({ size, numRuns }) => {
  fc.assert(
    fc.property(trees(size), scripts, (root, script) => {
      const expected = lines(modelRun(root, script))
      for (const backend of BACKENDS) {
        expect(lines(dryRun(documentOf(root, { blackboard }), script, { backend, nodes: ownNodes }))).toEqual(expected)
      }
    }),
    { seed: size, numRuns },
  )
})

// Random trees seldom have a lane that is too long for one generated function.
test('they do so where a lane spans several functions, also with loops and observers across them', () => {
  const observed = (tree, index) =>
    node('guard', { when: `${CONDITIONS[index % CONDITIONS.length]}()`, abort: 'lowerPriority' }, tree)
  const filler = (type) => Array.from({ length: 70 }, () => node(type))
  fc.assert(
    fc.property(
      fc.array(trees(10), { minLength: 5, maxLength: 5 }),
      scripts,
      fc.boolean(),
      (parts, script, observes) => {
        const branches = parts.map((part) => node('sequence', ...filler('succeed'), part, ...filler('succeed')))
        const root = node('repeat', { times: 3 }, node('selector', ...(observes ? branches.map(observed) : branches)))
        const trace = dryRun(documentOf(root, { blackboard }), script, { backend: 'generated', nodes: ownNodes })
        expect(lines(trace)).toEqual(lines(modelRun(root, script)))
      },
    ),
    { seed: 2, numRuns: 60 },
  )
})

test('the back ends draw the same random numbers', () => {
  fc.assert(
    fc.property(trees(40, { dice: true }), scripts, fc.integer(), (root, script, seed) => {
      const [generated, interpreted] = BACKENDS.map((backend) =>
        dryRun(documentOf(root, { blackboard }), script, { backend, seed, nodes: ownNodes }),
      )
      expect(generated).toEqual(interpreted)
    }),
    { seed: 1, numRuns: 300 },
  )
})
