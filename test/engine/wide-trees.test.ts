import { action, addBehavior, compileTree, createBehaviorSystem, getActivePath, RUNNING } from 'hordetree/core'
import { expect, test } from 'vitest'
import { generate } from '../../src/engine/compiler/codegen/generate.ts'
import { compiledOf } from '../../src/engine/runtime/tree.ts'

const nodes = { work: action({ tick: () => RUNNING }) }

const PARAMS = {
  switch: (places) => ({ key: 'chosen', cases: places }),
  utilitySelector: (places) => ({ scores: places.map((place) => `chosen + ${place}`) }),
}

/** Each child is a guard, which lets only the last through. */
function wide(type, width) {
  const places = Array.from({ length: width }, (_, place) => place)
  const abort = type === 'selector' ? 'both' : 'self'
  return {
    version: 1,
    name: 'wide',
    root: 'root',
    blackboard: { chosen: { type: 'i32', default: width - 1 } },
    nodes: [
      { id: 'root', type, params: PARAMS[type]?.(places), children: places.map((place) => `if${place}`) },
      ...places.flatMap((place) => [
        { id: `if${place}`, type: 'guard', params: { when: `chosen == ${place}`, abort }, children: [`do${place}`] },
        { id: `do${place}`, type: 'work' },
      ]),
    ],
  }
}

test.each([
  'sequence',
  'selector',
  'reactiveSelector',
  'parallel',
  'memorySequence',
  'randomSelector',
  'switch',
  'utilitySelector',
])('the code of a %s grows in step with its children', (type) => {
  const [small, large] = [150, 600].map(
    (width) => generate(compiledOf(compileTree(wide(type, width), { nodes, backend: 'interpreter' })).tables).text,
  )
  expect(large.length / small.length).toBeLessThan(4.4)
})

test.each([
  [500, 'generated'],
  [6000, 'interpreter'],
])('by default a selector of %i observers has the back end "%s"', (width, backend) => {
  const tree = compileTree(wide('selector', width), { nodes })
  const world = {}
  const system = createBehaviorSystem(world)
  addBehavior(world, 1, tree)
  system(world, 1)
  system(world, 1)
  expect(tree.backend).toBe(backend)
  expect(getActivePath(world, 1).at(-1).id).toBe(`do${width - 1}`)
})
