import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs'
import {
  addNavigator,
  buildNavMesh,
  findNearby,
  findNearest,
  getMemories,
  getRelation,
  getTarget,
  getTeam,
  navMeshFromGrid,
  navMeshFromPlan,
  setRelation,
  setTeam,
} from 'hordetree/recast'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/game/random.ts'
import { geometryOf } from '../game/levels.ts'
import { field, plan, rect } from './field.ts'

const SIZE = 48
const SEEDS = [1, 2, 3, 4]

const turn = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))
const cross = (a, b, c, d) => turn(a, b, c) !== turn(a, b, d) && turn(c, d, a) !== turn(c, d, b)

function meets(from, to, [x, y, width, height], margin) {
  const [left, right, top, bottom] = [x - margin, x + width + margin, y - margin, y + height + margin]
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]
  return corners.some((corner, at) => cross(from, to, corner, corners[(at + 1) % 4]))
}

const covers = ([x, y, width, height], [u, v], margin = 0) =>
  u > x - margin && u < x + width + margin && v > y - margin && v < y + height + margin

/** The same walls in each kind of level. `scale` is its units in a metre. */
const LEVELS = {
  'a floor plan': async (walls) => ({
    navMesh: navMeshFromPlan({ floor: rect(0, 0, SIZE, SIZE), walls: walls.map((wall) => rect(...wall)) }),
  }),
  'tiles in pixels': async (walls) => {
    const centres = Array.from({ length: SIZE * SIZE }, (_, tile) => [
      (tile % SIZE) + 0.5,
      Math.floor(tile / SIZE) + 0.5,
    ])
    const tiles = centres.map((centre) => +walls.some((wall) => covers(wall, centre)))
    const grid = { width: SIZE, height: SIZE, tileSize: 16, tiles, areas: ['floor', 'wall'] }
    return { navMesh: navMeshFromGrid(grid, { unitsPerMetre: 16 }), scale: 16 }
  },
  obstacles: async (walls) => {
    const navMesh = plan()
    for (const [x, y, width, height] of walls)
      navMesh.addObstacle({ center: { x: x + width / 2, y: y + height / 2 }, size: { x: width, y: height } })
    return { navMesh }
  },
  triangles: async (walls) => ({ navMesh: await buildNavMesh(geometryOf({ size: SIZE, walls }), { cellSize: 0.5 }) }),
}

test.each(Object.keys(LEVELS).flatMap((kind) => SEEDS.map((seed) => [kind, seed])))(
  'on %s, with seed %i, each sees whom a check of every pair says',
  async (kind, seed) => {
    const random = createRandom(seed)
    const below = (most) => Math.floor(random() * most)
    const walls = Array.from({ length: 14 }, () => [1 + below(38), 1 + below(38), 1 + below(8), 1 + below(3)])
    // One long wall each way, with a crowd behind it.
    walls.push([5 + below(30), 4, 1, 30], [4, 5 + below(30), 30, 1])
    const { navMesh, scale = 1 } = await LEVELS[kind](walls)
    const count = [20, 150, 300, 700][seed - 1]
    const { world, watcher, put, perceive } = field(navMesh, { capacity: count + 1 })
    setRelation(world, 0, 2, 'neutral')
    const all = Array.from({ length: count }, () => {
      const [team, range, view] = [[0, 1, 2, undefined][below(4)], 3 + below(25), [70, 140, 250, 360][below(4)]]
      const senses = { sightRange: range * scale, fieldOfView: view, grace: 0, memory: 0 }
      return { eid: watcher([0, 0], team, senses), team, range, view }
    })
    const areFoes = (a, b) =>
      a.team === undefined || b.team === undefined || getRelation(world, a.team, b.team) === 'foe'
    const distance = (a, b) => Math.hypot(a.place[0] - b.place[0], a.place[1] - b.place[1])
    function sees(one, other, margin) {
      const bearing = Math.atan2(other.place[1] - one.place[1], other.place[0] - one.place[0])
      const isInView =
        distance(one, other) <= 2 || Math.cos(bearing - one.heading) >= Math.cos((one.view * Math.PI) / 360)
      return isInView && !walls.some((wall) => meets(one.place, other.place, wall, margin))
    }
    let checked = 0
    for (let round = 0; round < 4; round++) {
      for (const one of all) {
        const place = one.place?.map((value) => Math.max(1, Math.min(SIZE - 1, value + 4 * random() - 2)))
        for (one.place = place; !one.place || walls.some((wall) => covers(wall, one.place, 0.1));)
          one.place = [1 + random() * (SIZE - 2), 1 + random() * (SIZE - 2)]
        const [u, v] = (one.place = one.place.map(Math.fround))
        put(one.eid, navMesh.up === 'y' ? [u, 0, v] : [u * scale, v * scale])
        one.heading = world.navigation.heading[one.eid] = Math.fround(7 * random())
        one.target = getTarget(world, one.eid)
      }
      // In a short frame, most mind only the foes that could make them turn.
      const isLong = round % 2 === 0
      perceive(isLong ? 1.1 : 0.01)
      for (const one of all) {
        const inRange = all
          .filter((other) => other !== one && areFoes(one, other) && distance(one, other) <= one.range)
          .sort((a, b) => distance(one, a) - distance(one, b))
        const [sure, perhaps] = [0.003, -0.003].map((margin) => {
          const seen = inRange.filter((other) => sees(one, other, margin))
          return [
            ...seen.filter(({ eid }) => eid === one.target),
            ...seen.filter(({ eid }) => eid !== one.target),
          ].slice(0, 4)
        })
        // A line that grazes a corner may go either way.
        if (sure.length !== perhaps.length || sure.some((other, at) => other !== perhaps[at])) continue
        checked++
        const [first, second] = sure
        const isKept = first?.eid === one.target
        const turns = isKept && second && one.team !== undefined && distance(one, second) < 0.7 * distance(one, first)
        const pauses = !isKept && one.target !== undefined && one.team === undefined
        expect(getTarget(world, one.eid)).toBe(pauses ? undefined : (turns ? second : first)?.eid)
        if (!isLong) continue
        expect(new Set(getMemories(world, one.eid).map(({ entity }) => entity))).toEqual(
          new Set(sure.map(({ eid }) => eid)),
        )
      }
    }
    expect(checked).toBeGreaterThan(0.95 * 4 * count)
  },
)

test.each(SEEDS)('with seed %i, findNearby and findNearest give whom a check of everybody does', (seed) => {
  const random = createRandom(seed)
  const below = (most) => Math.floor(random() * most)
  const { world, put, pointOf, indexOf, perceive } = field(plan(), { capacity: 3000, hasVersions: seed === 4 })
  const { Visible } = world.perception
  // A square, a long thin band, two far clusters, and a square with strays.
  const somewhere = [
    () => [100 * random() - 50, 100 * random() - 50, 6 * random()],
    () => [random(), 3000 * random()],
    () => [1e5 * below(2) + 30 * random(), 30 * random() - 1e5 * below(2)],
    () => [below(50) ? 60 * random() : [1e20, NaN][below(2)], 60 * random()],
  ][seed - 1]
  const all = new Map()
  function spawn() {
    const [eid, kind] = [put(addEntity(world), somewhere()), below(4)]
    all.set(eid, { isVisible: kind === 0, isNavigator: kind === 1 })
    if (kind === 0) addComponent(world, eid, Visible)
    if (kind === 1) addNavigator(world, eid)
    if (below(2)) setTeam(world, eid, below(3))
  }
  const anybody = () => [...all.keys()][below(all.size)]
  const deeds = [
    spawn,
    (eid) => all.delete(eid) && removeEntity(world, eid),
    (eid) => setTeam(world, eid, [0, 1, 2, undefined][below(4)]),
    (eid) => ((all.get(eid).isVisible = false), removeComponent(world, eid, Visible)),
    () => setRelation(world, below(3), below(3), ['foe', 'ally', 'neutral'][below(3)]),
    (eid) => below(40) || (put(eid, somewhere()), perceive()),
  ]
  for (let count = 0; count < 600; count++) spawn()
  let total = 0
  for (let round = 0; round < 300; round++) {
    for (let count = below(8); count > 0; count--) deeds[below(deeds.length)](anybody())
    const [x, y, z = 0] = somewhere().map((value) => (value < 1e10 ? value : 0))
    const range = [0, 3, 10, 25, 80, Infinity][below(6)]
    const team = [0, 1, undefined][below(3)]
    const relation = team === undefined ? undefined : [undefined, 'foe', 'ally', 'neutral'][below(4)]
    const options = { team, relation, except: anybody() }
    const distance = (eid) => Math.hypot(pointOf(eid).x - x, pointOf(eid).y - y, pointOf(eid).z - z)
    const isWanted = ([eid, { isVisible, isNavigator }]) => {
      const its = getTeam(world, eid)
      if (team === undefined) return its !== undefined || isVisible || isNavigator
      if (!relation) return its === team
      return its === undefined ? isVisible && relation === 'foe' : getRelation(world, team, its) === relation
    }
    const expected = [...all]
      .filter(isWanted)
      .map(([eid]) => eid)
      .filter((eid) => eid !== options.except && distance(eid) <= range)
      .sort((a, b) => indexOf(a) - indexOf(b))
    const [list, three] = [[], new Int32Array(3)]
    expect(findNearby(world, { x, y, z }, range, list, options)).toBe(expected.length)
    expect(list).toEqual(expected)
    const nearest = expected.toSorted((a, b) => distance(a) - distance(b)).slice(0, 3)
    expect([...three.subarray(0, findNearest(world, { x, y, z }, range, three, options))]).toEqual(nearest)
    total += expected.length
  }
  expect(total).toBeGreaterThan(3000)
})
