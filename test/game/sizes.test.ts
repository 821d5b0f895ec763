import { buildNavMesh, navMeshFromGrid, navMeshFromPlan, setNavigator } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { distanceToBox, drawn, gridOf, tiled, trip, wallsOf, xy } from './grids.ts'
import { at as point, decks, geometryOf, level } from './levels.ts'

/** A wall with a gap of 2 at the top, and one of 4 at the bottom. */
const GAPS = drawn(24, 24, (column, row) => (column !== 12 || [3, 4, 18, 19, 20, 21].includes(row) ? '.' : '#'))
const WALLS = wallsOf(gridOf(GAPS))

function triangles() {
  const { positions, indices } = geometryOf({ size: 24, walls: WALLS.map(({ x, y }) => [x, y, 1, 1]) })
  const swapped = (values) => values.map((_, at) => values[at + [0, 1, -1][at % 3]])
  return { positions: swapped(positions), indices: swapped(indices) }
}

describe.each([
  ['tiles', (options) => navMeshFromGrid(gridOf(GAPS), options), 0.02],
  [
    'a floor plan',
    (options) => navMeshFromPlan({ floor: { x: 0, y: 0, width: 24, height: 24 }, walls: WALLS }, options),
    0.02,
  ],
  ['triangles', (options) => buildNavMesh(triangles(), { ...options, up: 'z' }), 0.15],
])('on %s', (_, build, slack) => {
  test.each([[{ agentRadii: [1.5, 0.5] }], [{ agentRadius: 0.5 }]])(
    'with %j, each takes the gap that it fits',
    async (options) => {
      const scene = await level(await build(options), { flat: true })
      const [small, brute, giant] = [0.4, 1.5, 2.4].map((radius) =>
        trip(scene, { x: 5, y: 4, z: 0 }, { x: 20, y: 4, z: 0 }, { radius }),
      )
      expect([small.state, brute.state, giant.state]).toEqual(['arrived', 'arrived', 'unreachable'])
      expect([small.length < 15.1, brute.length > 30]).toEqual([true, true])
      const room = Math.min(...brute.points.flatMap((point) => WALLS.map((wall) => distanceToBox(point, wall))))
      expect(room).toBeGreaterThan(1.5 - slack)
    },
  )

  test('an obstacle narrows a gap for each by its own size', async () => {
    const scene = await level(await build({ agentRadii: [0.5, 1.5] }), { flat: true })
    scene.navMesh.addObstacle({ center: { x: 12.5, y: 4, z: 0 }, size: xy(1, 2) })
    scene.navMesh.addObstacle({ center: { x: 12.5, y: 18.75, z: 0 }, size: xy(1, 1.5) })
    const states = [0.4, 1.5].map(
      (radius) => trip(scene, { x: 5, y: 4, z: 0 }, { x: 20, y: 4, z: 0 }, { radius }).state,
    )
    expect(states).toEqual(['arrived', 'unreachable'])
  })
})

test('one who grows on its way steps off the wall, and turns to the wider gap', async () => {
  const { world, walker, step, settle, pointOf, stateOf } = await tiled(GAPS)
  const eid = walker(xy(11.5, 6), xy(20, 4), { speed: 5 })
  step()
  setNavigator(world, eid, { radius: 1.5 })
  step()
  expect(pointOf(eid).x).toBeLessThanOrEqual(10.5)
  expect([settle([eid]) > 5, stateOf(eid)]).toEqual([true, 'arrived'])
})

test('one who is too large for its room is not put through the wall', async () => {
  const { walker, step, pointOf, stateOf } = await tiled(drawn(12, 8, (column) => (column === 2 ? '#' : '.')))
  const eid = walker(xy(1.5, 4), xy(8, 4), { radius: 1.5 })
  step()
  expect([pointOf(eid), stateOf(eid)]).toEqual([xy(1.5, 4), 'unreachable'])
})

test('a brute takes a link that was laid for the small', async () => {
  const scene = await tiled(drawn(20, 8, (column) => (column >= 8 && column < 12 ? '#' : '.')))
  scene.navMesh.addLink({ from: xy(7.6, 4), to: xy(12.4, 4) })
  expect(trip(scene, xy(3, 4), xy(17, 4), { radius: 1.5 }).state).toBe('arrived')
})

describe('a ramp, 6 wide, with a floor beneath it', () => {
  const RAMP = decks([0, 40, 0, 20, 0], [0, 15, 0, 20, 4], [15, 25, 7, 13, 4, 0])

  test.each([0.6, 1, 2.5])('is climbed at a radius of %d, clear of its edges', async (radius) => {
    const { state, points } = trip(await level(RAMP), point(30, 4), point(5, 16, 4), { radius })
    const aloft = points.filter(({ x, y }) => x > 15 && y > 1)
    expect([state, aloft.length > 0]).toEqual(['arrived', true])
    expect(Math.max(...aloft.map(({ z }) => Math.abs(z - 10)))).toBeLessThan(3 - radius + 0.15)
  })

  test('is not climbed by one who is wider', async () => {
    expect(trip(await level(RAMP), point(30, 10), point(5, 10, 4), { radius: 3.5 }).state).toBe('unreachable')
  })
})

test("a body that the game's physics holds in a wall's margin still arrives", async () => {
  const { world, position, walker, settle, stateOf } = await tiled(GAPS)
  const eid = walker(xy(11.2, 8), xy(10.4, 14), { radius: 1.5, velocityOnly: true, stopDistance: 0.3 })
  settle([eid], () => void (position.y[eid] += world.navigation.velocity.y[eid] / 60), 10)
  expect(stateOf(eid)).toBe('arrived')
})
