import { buildNavMesh } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { at, geometryOf, WALL } from './levels.ts'

const near = (x, z, y = 0) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0), z: expect.closeTo(z, 0) })
const walled = () => buildNavMesh(geometryOf({ size: 40, walls: [WALL] }))

test('a ray ends at its goal, or an agent radius before the first wall', async () => {
  const navMesh = await walled()
  expect(navMesh.raycast(at(5, 35), at(35, 35, 1.7))).toEqual({ point: near(35, 35), isClear: true })
  expect(navMesh.raycast(at(5, 5), at(5, 5))).toEqual({ point: near(5, 5), isClear: true })
  expect(navMesh.raycast(at(5, 5), at(32, 15))).toEqual({ point: near(18.4, 10), isClear: false })
  expect(navMesh.raycast(at(35, 5), at(20, 5))).toEqual({ point: near(21.6, 5), isClear: false })
})

test('an obstacle stops it, from the moment that it is added until it is removed', async () => {
  const navMesh = await walled()
  const crate = navMesh.addObstacle({ center: at(10, 35), size: at(2, 2, 2) })
  expect(navMesh.raycast(at(5, 35), at(35, 35))).toEqual({ point: near(8.5, 35), isClear: false })
  navMesh.removeObstacle(crate)
  expect(navMesh.raycast(at(5, 35), at(35, 35)).isClear).toBe(true)
})

test('it keeps to its storey', async () => {
  const positions = [0, 4].flatMap((y) => [0, y, 0, 0, y, 20, 20, y, 20, 20, y, 0])
  const navMesh = await buildNavMesh({ positions, indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7] })
  expect(navMesh.raycast(at(5, 5), at(15, 5, 4))).toEqual({ point: near(15, 5), isClear: false })
  expect(navMesh.raycast(at(5, 5, 4), at(15, 5, 4))).toEqual({ point: near(15, 5, 4), isClear: true })
})

test('it gets through along the seams between polygons, and can go on from where it ended', async () => {
  const navMesh = await walled()
  for (const corners of navMesh.outlines(at(5, 5))) {
    for (const [index, corner] of corners.entries()) {
      const next = corners[(index + 1) % corners.length]
      const along = (share) => at(corner.x + (next.x - corner.x) * share, corner.z + (next.z - corner.z) * share)
      expect(navMesh.raycast(along(0.25), along(0.75)).point).toEqual(near(along(0.75).x, along(0.75).z))
    }
  }
  const { point } = navMesh.raycast(at(5, 5), at(35, 5))
  expect([at(5, 5), at(35, 5)].map((goal) => navMesh.raycast(point, goal).isClear)).toEqual([true, false])
})

test('one from far off the mesh goes nowhere, and a point without three axes is refused', async () => {
  const navMesh = await walled()
  expect(navMesh.raycast(at(-9, 5), at(5, 5))).toEqual({ point: at(-9, 5), isClear: false })
  expect(() => navMesh.raycast(at(5, 5), { x: 1, y: 2 })).toThrow('A ray\'s "to" needs finite x, y and z')
})
