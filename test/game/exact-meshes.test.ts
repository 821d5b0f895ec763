import { navMeshFromGrid, navMeshFromPlan } from 'hordetree/navigation'
import { describe, expect, test } from 'vitest'
import { createRandom } from '../../src/game/random.ts'
import { distanceToBox, drawn, gridOf, tiled, trip, wallsOf, xy } from './grids.ts'
import { level } from './levels.ts'

const joins = (navMesh, from, to) => navMesh.nearestPoint(to, 0, from) !== undefined

function distanceToPolygon({ x, y }, corners) {
  let [least, isInside] = [Infinity, false]
  for (const [at, a] of corners.entries()) {
    const b = corners.at(at - 1)
    const [dx, dy] = [b.x - a.x, b.y - a.y]
    const along = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)))
    least = Math.min(least, Math.hypot(a.x + dx * along - x, a.y + dy * along - y))
    if (a.y > y !== b.y > y && x < a.x + (dx * (y - a.y)) / dy) isInside = !isInside
  }
  return isInside ? 0 : least
}

/** Holds a mesh against floods over a fine lattice: one for a slightly larger body, and one for a slightly smaller. */
function faultsOf(navMesh, size, radius, distanceToWalls, random) {
  const [side, pitch] = [size * 12, 1 / 12]
  const pointOf = (at) => xy(((at % side) + 0.5) * pitch, (Math.floor(at / side) + 0.5) * pitch)
  const roomAt = (point) => Math.min(distanceToWalls(point), point.x, point.y, size - point.x, size - point.y)
  const rooms = Array.from({ length: side * side }, (_, at) => roomAt(pointOf(at)))
  const [strict, lenient] = [radius + pitch, radius - pitch].map((least) => {
    const islands = rooms.map(() => -1)
    for (const first of rooms.keys()) {
      const reached = islands[first] < 0 && rooms[first] >= least ? [(islands[first] = first)] : []
      for (const at of reached)
        for (const next of [at - 1, at + 1, at - side, at + side])
          if (islands[next] < 0 && rooms[next] >= least) islands[reached[reached.push(next) - 1]] = first
    }
    return islands
  })
  const roomy = [...rooms.keys()].filter((at) => rooms[at] > 1.42 * radius + pitch)
  const faults = roomy.filter((at) => !navMesh.nearestPoint(pointOf(at), 0)).map((at) => ['no floor', pointOf(at)])
  for (let pair = 0; pair < 200 && roomy.length > 0; pair++) {
    const [a, b] = [0, 1].map(() => roomy[Math.floor(random() * roomy.length)])
    const isJoined = joins(navMesh, pointOf(a), pointOf(b))
    if (isJoined ? lenient[a] !== lenient[b] : strict[a] === strict[b])
      faults.push([isJoined ? 'leak' : 'no way', pointOf(a), pointOf(b)])
  }
  const edgePoints = navMesh
    .outlines()
    .flatMap((corners) =>
      corners.flatMap((a, at) =>
        [0, 0.3, 0.6].map((share) =>
          xy(a.x + (corners.at(at - 1).x - a.x) * share, a.y + (corners.at(at - 1).y - a.y) * share),
        ),
      ),
    )
  return [
    ...faults,
    ...edgePoints.filter((point) => roomAt(point) < radius - 0.015).map((point) => ['in a wall', point]),
  ]
}

test.each([0.2, 0.375, 0.5, 0.6, 0.7, 1, 1.1])(
  'on random tiles, a body of radius %f gets just where it fits',
  (radius) => {
    const random = createRandom(radius * 1000)
    for (let round = 0; round < 3; round++) {
      const grid = gridOf(
        drawn(20, 20, () => (random() < (radius > 0.8 ? 0.06 : radius > 0.5 ? 0.15 : 0.35) ? '#' : '.')),
      )
      const walls = wallsOf(grid)
      const distance = (point) => walls.reduce((least, wall) => Math.min(least, distanceToBox(point, wall)), Infinity)
      expect(faultsOf(navMeshFromGrid(grid, { agentRadius: radius }), 20, radius, distance, random)).toEqual([])
    }
  },
)

test.each([1, 2, 3, 4, 5, 6])('among random concave walls and turned obstacles too, with seed %i', (seed) => {
  const random = createRandom(seed)
  const star = () => {
    const [x, y, count] = [random() * 20, random() * 20, 3 + Math.floor(random() * 6)]
    return Array.from({ length: count }, (_, at) => {
      const [angle, reach] = [(((at + random() * 0.4) * 2 * Math.PI) / count) * (seed % 2 ? 1 : -1), 0.2 + random() * 2]
      return xy(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach)
    })
  }
  const walls = Array.from({ length: 22 }, star)
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 20, height: 20 }, walls })
  for (let box = 0; box < 12; box++)
    navMesh.addObstacle({
      center: xy(random() * 20, random() * 20),
      size: xy(random() * 4, random()),
      angle: random() * 7,
    })
  const solids = [...walls, ...navMesh.picture().obstacles.map(({ corners }) => corners)]
  expect(
    faultsOf(navMesh, 20, 0.5, (point) => Math.min(...solids.map((solid) => distanceToPolygon(point, solid))), random),
  ).toEqual([])
})

describe('a door', () => {
  const ROOMS = '...#... ...#... ....... ...#... ...#...'

  test.each([
    [undefined, 'arrived'],
    [6, 'arrived'],
    [8, 'arrived'],
    [8.1, 'unreachable'],
  ])('of 16 pixels, for a radius of %s: %s', async (agentRadius, state) => {
    const scene = await tiled(ROOMS, { agentRadius }, { tileSize: 16 })
    expect(trip(scene, xy(20, 12), xy(100, 66), { speed: 60 }).state).toBe(state)
  })

  test.each([
    [0.7, 'arrived'],
    [0.71, 'unreachable'],
  ])('between two corners that are a diagonal apart, for a radius of %f: %s', async (agentRadius, state) => {
    const scene = await tiled('....#.... ....#.... ....#.... ......... ..#...... ..#...... ..#......', { agentRadius })
    expect(trip(scene, xy(1, 1), xy(7, 5)).state).toBe(state)
  })

  test('in a floor plan is as exact', async () => {
    const walls = (gap) => [0, 5 + gap].map((y) => ({ x: 5, y, width: 0.1, height: 5 }))
    const through = async (gap) => {
      const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 10, height: 10 }, walls: walls(gap) })
      return trip(await level(navMesh, { flat: true }), xy(1, 1), xy(9, 1)).state
    }
    expect([await through(1), await through(0.99)]).toEqual(['arrived', 'unreachable'])
  })
})

test('nobody slips between two walls that touch at a corner, however small', async () => {
  expect(trip(await tiled('.# #.', { agentRadius: 0.05 }), xy(0.5, 0.5), xy(1.5, 1.5)).state).toBe('unreachable')
})

test('open floor is merged, and a concave floor keeps its shape', () => {
  expect(navMeshFromGrid(gridOf(drawn(32, 32, () => '.'))).outlines()).toHaveLength(4)
  const ell = navMeshFromPlan({ floor: [xy(0, 0), xy(10, 0), xy(10, 4), xy(4, 4), xy(4, 10), xy(0, 10), xy(0, 0)] })
  expect(ell.outlines()).toHaveLength(2)
  expect(ell.nearestPoint(xy(8, 5), 3)).toMatchObject({ x: expect.closeTo(8, 1), y: expect.closeTo(3.5, 1) })
})

test('tiles may be oblong and begin anywhere, with shapes on top', () => {
  const grid = { ...gridOf('..# ...'), tileSize: xy(32, 16), origin: xy(-64, 16) }
  const shapes = {
    walls: [{ x: -64, y: 40, width: 8, height: 8 }],
    zones: [{ area: 'ice', shape: { x: -32, y: 0, width: 99, height: 99 } }],
  }
  const navMesh = navMeshFromGrid({ ...grid, ...shapes }, { agentRadius: 2 })
  const points = [xy(-48, 24), xy(-16, 24), xy(16, 24), xy(-62, 46), xy(-48, 8)]
  expect(points.map((point) => navMesh.areaAt(point))).toEqual(['floor', 'ice', undefined, undefined, undefined])
})

test.each([
  [{ tiles: [0, 0, 0] }, {}, 'one flat list of 4 "tiles", not 3'],
  [{ tiles: [0, 0, 7, 0] }, {}, 'column 0, row 1 is 7, which is no index'],
  [{ tiles: [0, '1', 0, 0] }, {}, 'column 1, row 0 is "1"'],
  [{ width: 1.5 }, {}, '"width" must be a whole number'],
  [{ width: 5000, height: 5000 }, {}, 'too large'],
  [{ tileSize: 0 }, {}, '"tileSize" must be a number above 0'],
  [{ areas: 'floor' }, {}, '"areas" must be a list'],
  [{ areas: ['floor', 'Walls'] }, {}, '"Walls" would be walked on'],
  [{ tilesize: 1 }, {}, 'no option "tilesize"'],
  [{}, { costs: { mudd: 3 } }, 'Did you mean "mud"?'],
  [{}, { costs: { mud: 0 } }, '"costs" of "mud" must be a number from'],
  [{}, { costs: { wall: 5 } }, '"wall" is solid'],
  [{}, { speeds: { mud: Infinity } }, '"speeds" of "mud"'],
  [{}, { agentRadii: [] }, '"agentRadii" must be a list'],
  [{}, { agentRadii: [1, -1] }, '"agentRadii[1]"'],
  [{}, { agentRadii: [1], agentRadius: 1 }, 'not both'],
])('a grid with %j and %j is refused', (fields, options, message) => {
  expect(() => navMeshFromGrid({ ...gridOf('.. ..'), ...fields }, options)).toThrow(message)
})
