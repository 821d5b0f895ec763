import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { getPath, navMeshFromGrid, navMeshFromPlan, setNavigator, walkTo } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { floodFill } from '../../bench/levels/grids.ts'
import { createRandom } from '../../src/game/random.ts'
import { drawn, gridOf, serpentine, tiled, trip, xy } from './grids.ts'

const optionsOf = ({ world, position }) => ({ include: { position, navigation: world.navigation } })

test.each([1, 2, 3])('with seed %i, changed tiles give the mesh and the islands of a new build', (seed) => {
  const random = createRandom(seed)
  const below = (count) => Math.floor(random() * count)
  const grid = gridOf(drawn(40, 24, () => (random() < 0.4 ? '#' : '.')))
  const options = { agentRadii: [0.3, 0.6] }
  const navMesh = navMeshFromGrid(grid, options)
  for (let round = 0; round < 150; round++) {
    for (let change = below(3); change >= 0; change--) {
      const [at, area] = [below(grid.tiles.length), [0, 0, 1, 1, 2][below(5)]]
      navMesh.setTile(at % 40, Math.floor(at / 40), grid.areas[(grid.tiles[at] = area)])
    }
    const fresh = navMeshFromGrid(grid, { agentRadius: 0.3 })
    const from = fresh.nearestPoint(xy(below(40), below(24)), 9)
    expect(navMesh.outlines(from).length).toBe(fresh.outlines(from).length)
  }
  const fresh = navMeshFromGrid(grid, options)
  for (const radius of [0.3, 0.6]) expect(navMesh.picture(radius)).toEqual(fresh.picture(radius))
})

test.each([1, 2])('with seed %i, walls cut and join a level of many districts as a flood fill says', (seed) => {
  const random = createRandom(seed)
  const below = (count) => Math.floor(random() * count)
  const size = 96
  // So near to falling apart that single tiles cut off large parts.
  const grid = gridOf(drawn(size, size, () => (random() < 0.39 ? '#' : '.')))
  const centreOf = (at) => xy((at % size) + 0.5, Math.floor(at / size) + 0.5)
  let navMesh = navMeshFromGrid(grid, { agentRadius: 0.2 })
  const answers = new Set()
  for (let round = 0; round < 150; round++) {
    for (let change = below(12); change >= 0; change--) {
      const [at, area] = [below(grid.tiles.length), +(random() < 0.39)]
      navMesh.setTile(at % size, Math.floor(at / size), grid.areas[(grid.tiles[at] = area)])
    }
    if (round % 50 === 25) navMesh = navMesh.clone()
    const [start, ...goals] = Array.from({ length: 40 }, () => grid.tiles.indexOf(0, below(grid.tiles.length - size)))
    const reached = floodFill({ width: size, walls: grid.tiles }, start)
    for (const goal of goals) {
      const isReached = navMesh.nearestPoint(centreOf(goal), 0.01, centreOf(start)) !== undefined
      expect([round, goal, isReached]).toEqual([round, goal, reached.has(goal)])
      answers.add(isReached)
    }
  }
  expect(answers.size).toBe(2)
})

test('a walker turns back when a tile shuts its way, and fails when the last way shuts', async () => {
  const scene = await tiled('......... .#######. .........')
  const eid = scene.walker(xy(2.5, 0.5), xy(8.5, 0.5))
  scene.step()
  scene.navMesh.setTile(6, 0, 'wall')
  scene.step()
  expect(getPath(scene.world, eid)[0].x).toBeLessThan(1)
  scene.navMesh.setTile(6, 2, 'wall')
  scene.step()
  expect([scene.stateOf(eid), scene.navMesh.getTile(6, 2)]).toEqual(['unreachable', 'wall'])
})

test('one on whom tiles land is put beside them, and not through a wall that was built before', async () => {
  const scene = await tiled(drawn(12, 9, () => '.'))
  for (let row = 0; row < 9; row++) scene.navMesh.setTile(8, row, 'wall')
  const eid = scene.walker(xy(7.5, 4.5))
  scene.step()
  for (let row = 0; row < 9; row++)
    for (let column = 3; column < 8; column++) scene.navMesh.setTile(column, row, 'wall')
  scene.step()
  expect(scene.pointOf(eid).x).toBeCloseTo(2.62, 1)
})

test('a link can end on a tile that was wall, and a wrong tile is refused', async () => {
  const scene = await tiled('.######## #########')
  scene.navMesh.setTile(8, 0, 'floor')
  scene.navMesh.addLink({ from: xy(0.5, 0.5), to: xy(8.5, 0.5) })
  expect(trip(scene, xy(0.5, 0.5), xy(8.5, 0.5)).state).toBe('arrived')
  expect(() => scene.navMesh.setTile(9, 0, 'wall')).toThrow('no tile at column 9, row 0')
  expect(() => scene.navMesh.setTile(0, 0, 'wal')).toThrow('Did you mean "wall"?')
  expect(() => navMeshFromPlan({ floor: { x: 0, y: 0, width: 9, height: 9 } }).setTile(0, 0, 'wall')).toThrow(
    'has no tiles',
  )
})

test('a save whose tiles the level no longer has is refused, and changes nothing', async () => {
  const [large, small] = [await tiled('.... ....'), await tiled('.. ..')]
  large.navMesh.setTile(3, 1, 'wall')
  const before = hashState(small.world, optionsOf(small))
  expect(() => loadBehaviors(small.world, saveBehaviors(large.world, optionsOf(large)), optionsOf(small))).toThrow(
    'no tile at column 3',
  )
  expect(hashState(small.world, optionsOf(small))).toBe(before)
})

test.each([1, 20])('%i who need a search of many frames all set out, though a tile changes in each', async (count) => {
  const scene = await tiled(serpentine(40, 61), {}, { searchBudget: 20 })
  const eids = Array.from({ length: count }, (_, at) => scene.walker(xy(1.5 + at, 0.5), xy(20.5, 60.5)))
  const frames = []
  for (let frame = 0; frame < 120; frame++) {
    scene.navMesh.setTile(20, 31, frame % 2 ? 'wall' : 'floor')
    scene.step()
    frames.push(eids.filter((eid) => getPath(scene.world, eid).length > 0).length)
  }
  expect([frames[3], frames.at(-1)]).toEqual([0, count])
})

test.each([1, 2, 3, 4])(
  'with seed %i, a world that is saved and rolled back stays equal to one that is not',
  async (seed) => {
    const random = createRandom(seed)
    const below = (count) => Math.floor(random() * count)
    const picture = drawn(48, 48, () => '......##m~'[below(10)])
    const options = { costs: { mud: 4, water: Infinity }, speeds: { mud: 0.5 }, agentRadius: 0.3 }
    const start = () => tiled(picture, options, { searchBudget: [30, 300][seed % 2], capacity: 64, dt: 1 / 20 })
    const anywhere = () => xy(random() * 48, random() * 48)
    const [twin, goals] = [await start(), Array.from({ length: 3 }, anywhere)]
    let scene = await start()
    const eids = Array.from({ length: 40 }, anywhere).map((point) => [twin, scene].map((each) => each.walker(point))[0])
    const bodies = [
      { radius: 0.24 },
      { radius: 0.45 },
      { costs: { water: 1 } },
      { costs: {} },
      { breaks: false },
      { breaks: true },
    ]
    function randomDeed() {
      const [eid, kind, point, body] = [eids[below(40)], below(12), anywhere(), bodies[below(6)]]
      const [area, goal, id] = [['floor', 'floor', 'wall', 'mud', 'water'][below(5)], goals[below(3)], below(200)]
      return ({
        world,
        world: {
          navigation: { navMesh },
        },
      }) => {
        if (kind < 4) navMesh.setTile(Math.floor(point.x), Math.floor(point.y), area)
        else if (kind < 5)
          navMesh.addObstacle({ center: point, size: xy(3, 0.5), angle: id, breakCost: id % 2 ? 3 : undefined })
        else if (kind < 6) navMesh.removeObstacle(id)
        else if (kind < 7) setNavigator(world, eid, body)
        else if (kind < 11) walkTo(world, eid, point, { partial: id % 2 === 0 })
        else if (id < 60) for (const each of eids) walkTo(world, each, goal, { partial: true })
      }
    }
    for (let frame = 0; frame < 250; frame++) {
      const deed = randomDeed()
      for (const each of [twin, scene]) deed(each)
      if (frame % 7 === 0) {
        const snapshot = createSnapshot(scene.world, optionsOf(scene))
        for (let ahead = below(4); ahead >= 0; ahead--) for (const each of [randomDeed(), scene.step]) each(scene)
        snapshot.restore()
      } else if (frame % 25 === 0) {
        const bytes = saveBehaviors(scene.world, optionsOf(scene))
        scene = await start()
        for (const _ of eids) scene.entityAt(xy(0, 0))
        loadBehaviors(scene.world, bytes, optionsOf(scene))
      }
      for (const each of [twin, scene]) each.step()
      expect([frame, hashState(scene.world, optionsOf(scene))]).toEqual([frame, hashState(twin.world, optionsOf(twin))])
    }
  },
)
