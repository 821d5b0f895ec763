import { expect, test } from 'vitest'
import { findBodies } from '../../src/navigation/kernel/grid-queries.ts'
import { createKernel } from '../../src/navigation/kernel/host/kernel.ts'
import { Count } from '../../src/navigation/kernel/rows.ts'
import { sequenceFrom } from '../support/random-trees.ts'

function sortedGrid(ids, sortedU, sortedV, radius) {
  const kernel = createKernel(ids.length, 'wasm', 1)
  const { crowd } = kernel
  for (const [name, values] of Object.entries({ navigators: ids, sortedU, sortedV, radius })) crowd[name].set(values)
  crowd.counts[Count.Navigators] = ids.length
  kernel.run('classify')
  kernel.run('sortGrid')
  return { area: crowd.area, found: crowd.found, find: (pick) => findBodies(crowd, 0, pick) }
}

test.each([
  ['one size', 100, () => 0.4],
  ['sizes a thousand times apart', 400, (next) => 0.02 * 2 ** next(11)],
  ['a level far wider than the table', 20_000, (next) => 0.4 * next(3)],
])('with %s, a query finds once each all that a search of everybody does', (_, size, radiusOf) => {
  const next = sequenceFrom(size)
  const place = () => (next(1e6) / 1e6 - 0.5) * size
  const ids = Int32Array.from({ length: 1000 }, (_unused, index) => index)
  const [u, v, radius] = [place, place, () => radiusOf(next)].map((make) => Float32Array.from(ids, make))
  const grid = sortedGrid(ids, u, v, radius)
  let total = 0
  for (let query = 0; query < 300; query++) {
    const area = Object.assign(grid.area, { u: u[query] + 0.1, v: v[query], reach: (size / 1000) * 2 ** next(12) })
    const touches = (eid) => radius[eid] > 0 && Math.hypot(u[eid] - area.u, v[eid] - area.v) < area.reach + radius[eid]
    const found = grid.found.slice(0, grid.find(query)).filter(touches)
    expect(found.toSorted()).toEqual(ids.filter(touches))
    total += found.length
  }
  expect(total).toBeGreaterThan(1000)
})

test('of a heap, a query lists only a few, and others for another pick', () => {
  const ids = Int32Array.from({ length: 5000 }, (_, index) => index)
  const [u, v, radius] = [5, 5, 0.4].map((value) => new Float32Array(ids.length).fill(value))
  const grid = sortedGrid(ids, u, v, radius)
  Object.assign(grid.area, { u: 5, v: 5, reach: 0.5 })
  const [first, second] = [0, 1000].map((pick) => grid.found.slice(0, grid.find(pick)))
  expect([first.length < 100, first[0], second[0]]).toEqual([true, 0, 1000])
})

test('a query from nowhere lists nobody, and one among many tiny bodies only those near', () => {
  const next = sequenceFrom(1)
  const ids = Int32Array.from({ length: 4000 }, (_, index) => index)
  const [u, v] = [0, 1].map(() => Float32Array.from(ids, () => next(10_000) / 100))
  const grid = sortedGrid(
    ids,
    u,
    v,
    Float32Array.from(ids, (eid) => (eid & 1 ? 0.4 : 0.002)),
  )
  const countAt = (place) => (Object.assign(grid.area, { u: place, v: 50, reach: 1.5 }), grid.find(0))
  expect(countAt(NaN)).toBe(0)
  expect(countAt(50)).toBeLessThan(400)
})
