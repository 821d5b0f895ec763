import { buildNavMesh } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { surveyTriangles } from '../../src/navigation/build/recast/survey-triangles.ts'
import { at, level } from './levels.ts'
import { groundByArea, joins, solids, terrain, turnedBy } from './solids.ts'

const ANGLES = [0, 0.3, Math.PI / 4, 2]
const all = (value) => ANGLES.map(() => value)

/** Whether there is a way between two points, each as x, z and height, with the level at each of the angles. */
async function passes(geometry, from, to, options) {
  const results = []
  for (const angle of ANGLES) {
    const turned = turnedBy(angle)
    results.push(joins(await buildNavMesh(turned.turn(geometry), options), turned.at(...from), turned.at(...to)))
  }
  return results
}

describe('a slope', () => {
  function climbs(degrees, options) {
    const { geometry, floor } = solids()
    const top = 6 * Math.tan((degrees * Math.PI) / 180)
    floor(0, 10, 0, 12)
    floor(10, 16, 0, 12, 0, top)
    floor(16, 26, 0, 12, top)
    return passes(geometry, [5, 6], [21, 6, top], options)
  }

  test.each([{}, { stepHeight: 0.05 }, { agentRadius: 0.3 }, { agentRadius: 2, agentHeight: 4 }, { cellSize: 0.5 }])(
    'is climbed up to 45 degrees and no further, with %o',
    async (options) => {
      for (const degrees of [30, 45]) expect(await climbs(degrees, options)).toEqual(all(true))
      for (const degrees of [48, 80]) expect(await climbs(degrees, options)).toEqual(all(false))
    },
  )

  test.each([
    [0.45, true],
    [0.7, false],
  ])('that is steep counts as a step: %f m', async (height, isClimbed) => {
    const { geometry, floor } = solids()
    floor(0, 5, 0, 6)
    floor(5, 5.3, 0, 6, 0, height)
    floor(5.3, 10, 0, 6, height)
    expect(await passes(geometry, [2, 3], [8, 3, height])).toEqual(all(isClimbed))
  })
})

describe('a step', () => {
  test.each([{ stepHeight: 0.5 }, { stepHeight: 0.25 }, { stepHeight: 0.35 }, { stepHeight: 0.7, agentRadius: 2 }])(
    'is climbed up to the limit and no further, with %o',
    async (options) => {
      for (const share of [1, 1.1]) {
        const { geometry, floor, box } = solids()
        const rise = share * options.stepHeight
        floor(0, 24, 0, 10, 0.013)
        for (const step of [1, 2, 3]) box(4 + 4 * step, 24, 0, 10, 0, 0.013 + rise * step)
        expect(await passes(geometry, [4, 5], [20, 5, 3 * rise], options)).toEqual(all(share === 1))
      }
    },
  )

  test.each([
    ['a low board', true, ({ wall }) => wall(5.03, 0, 5.03, 6, 0, 0.5)],
    ['a higher board', false, ({ wall }) => wall(5.03, 0, 5.03, 6, 0, 0.6)],
    ['a wall with a ledge', false, ({ box }) => [box(4.9, 6.1, 0, 6, 0, 0.45), box(5, 6, 0, 6, 0, 0.9)]],
    ['a beam at the height of the head', true, ({ box }) => box(5, 6, 0, 6, 2, 2.2)],
    ['a lower beam', false, ({ box }) => box(5, 6, 0, 6, 1.9, 2.2)],
  ])('past %s: %s', async (_, isPassed, add) => {
    const parts = solids()
    parts.floor(0, 10, 0, 6)
    add(parts)
    expect(await passes(parts.geometry, [2, 3], [8, 3])).toEqual(all(isPassed))
  })

  test('crosses the cracks between planks', async () => {
    const { geometry, floor } = solids()
    for (let plank = 0; plank < 30; plank++) floor(plank * 0.33, plank * 0.33 + 0.29, 0, 4)
    expect(await passes(geometry, [1.1, 2], [9, 2])).toEqual(all(true))
  })
})

describe('a house', () => {
  /** A door, and two flights round a landing, all of one width. */
  function house(width) {
    const { geometry, floor, box } = solids()
    const back = 2 * width + 0.1
    floor(-6.1, 5, -3.07, 7)
    box(-2, -1.85, -4, 1, 0, 5)
    box(-2, -1.85, 1 + width, 8, 0, 5)
    box(-2, -1.85, 1, 1 + width, 2, 5)
    for (let step = 1; step <= 8; step++) {
      box((step - 1) / 4, 2, 0, width, 0, 0.18 * step)
      box(2 - step / 4, 2.25 - step / 4, width + 0.1, back, 1.3, 1.44 + 0.18 * step)
    }
    box(2, 2 + width, 0, back, 0, 1.44)
    for (const z of [-0.1, back]) box(0, 2 + width, z, z + 0.1, 0, 5)
    box(0, 2, width, width + 0.1, 0, 5)
    box(2 + width, 2.1 + width, 0, back, 0, 5)
    box(-1.85, 0, -2, 6, 2.7, 2.88)
    return geometry
  }

  test.each(ANGLES)(
    'with doors and stairs of 0.9 m is walked to the top by default, at an angle of %f',
    async (angle) => {
      const turned = turnedBy(angle)
      const { walker, settle, stateOf, pointOf } = await level(turned.turn(house(0.9)))
      const eid = walker(turned.at(-4, 0), turned.at(-0.9, 4, 2.88), { speed: 2 })
      expect(settle([eid])).toBeLessThan(10)
      expect([stateOf(eid), pointOf(eid).y]).toEqual(['arrived', expect.closeTo(2.88, 1)])
    },
  )

  test.each([
    [0.6, {}, false],
    [1.2, {}, true],
    [0.95, { agentRadius: 0.5 }, false],
    [1.3, { agentRadius: 0.5 }, true],
    [0.9, { agentRadius: 0.3, stepHeight: 0.2 }, true],
  ])('with doors and stairs of %f m and %o is entered: %s', async (width, options, isEntered) => {
    expect(await passes(house(width), [-4, 0], [-0.9, 4, 2.88], options)).toEqual(all(isEntered))
  })
})

test.each(ANGLES)('agents keep a body from the corners of walls, at an angle of %f', async (angle) => {
  const { geometry, floor, box } = solids()
  const pillars = Array.from({ length: 9 }, (_, index) => [4 + (index % 3) * 5.13, 4 + Math.floor(index / 3) * 5.21])
  floor(0, 21, 0, 21)
  for (const [x, z] of pillars) box(x, x + 1.7, z, z + 1.7, 0, 1.5)
  const [turned, back] = [turnedBy(angle), turnedBy(-angle)]
  const { walker, settle, stateOf, pointOf } = await level(turned.turn(geometry))
  let least = Infinity
  for (let trip = 2; trip < 20; trip += 2) {
    const eid = walker(turned.at(1.5, trip), turned.at(19.5, 21 - trip), { radius: 0 })
    settle([eid], () => {
      const { x, z } = back.at(pointOf(eid).x, pointOf(eid).z)
      for (const [left, near] of pillars)
        least = Math.min(
          least,
          Math.hypot(Math.max(left - x, 0, x - left - 1.7), Math.max(near - z, 0, z - near - 1.7)),
        )
    })
    expect(stateOf(eid)).toBe('arrived')
  }
  expect(least).toBeGreaterThan(0.4)
  expect(least).toBeLessThan(0.75)
})

test('agents stand on rolling ground', async () => {
  const heightAt = (x, z) => 2 * Math.sin(x / 6) * Math.cos(z / 7) + x / 5
  const { walker, settle, stateOf, pointOf } = await level(terrain(80, 1, heightAt))
  const eids = [5, 25, 45, 75].map((z) => walker(at(2, z, heightAt(2, z)), at(78, 80 - z, heightAt(78, 80 - z))))
  let worst = 0
  settle(eids, () => {
    for (const { x, y, z } of eids.map(pointOf)) worst = Math.max(worst, Math.abs(y - heightAt(x, z)))
  })
  expect(eids.map(stateOf)).toEqual(eids.map(() => 'arrived'))
  expect(worst).toBeLessThan(0.08)
})

describe("past Recast's limits", () => {
  test('a tile of 180,000 triangles keeps its floor and its walls', async () => {
    const geometry = terrain(300, 0.1, () => 0)
    const first = geometry.positions.push(25, 0, 0, 25, 3, 0, 25, 3, 30, 25, 0, 30) / 3 - 4
    geometry.indices.push(first, first + 1, first + 2, first, first + 2, first + 3)
    const navMesh = await buildNavMesh(geometry)
    for (let z = 1; z < 30; z++) {
      expect(navMesh.raycast(at(1, z), at(29, z)).point).toEqual(at(expect.closeTo(24.4, 0), expect.closeTo(z), 0))
    }
  })

  test('floors that are kilometres apart in height keep their heights', async () => {
    const { geometry, floor } = solids()
    const heights = [-5000.25, -900, 0, 3000.5]
    for (const height of heights) floor(0, 10, 0, 10, height)
    const navMesh = await buildNavMesh(geometry)
    expect(heights.map((height) => navMesh.nearestPoint(at(5, 5, height + 0.2), 0.1).y)).toEqual(heights)
  })

  test('a ramp is climbed for a kilometre of height', async () => {
    const { geometry, floor } = solids()
    floor(0, 1200, 0, 4, 0, 1080)
    expect(joins(await buildNavMesh(geometry), at(2, 2, 1.8), at(1190, 2, 1071))).toBe(true)
  })

  test('300 shelves are all kept, though a cell can connect only 63', async () => {
    const { geometry, floor } = solids()
    const heights = Array.from({ length: 300 }, (_, shelf) => shelf * 0.9)
    for (const height of heights) floor(0, 3, 0, 3, height)
    const navMesh = await buildNavMesh(geometry, { agentHeight: 0.5 })
    expect(heights.filter((height) => !joins(navMesh, at(1, 1, height), at(2, 2, height)))).toEqual([])
  })

  test('all 70 storeys of a tower are reached', async () => {
    const [storeys, rise] = [70, 4]
    const { geometry, floor } = solids()
    for (let storey = 0; storey < storeys; storey++) {
      const y = storey * rise
      floor(0, 12, 0, 2.5, y)
      for (const x of [0, 9.5]) floor(x, x + 2.5, 2.5, 5.5, x ? y + rise : y)
      floor(2.5, 9.5, 3, 5.5, y, y + rise)
    }
    const navMesh = await buildNavMesh(geometry)
    const missed = [...Array(storeys).keys()].filter((each) => !joins(navMesh, at(5, 1.2), at(5, 1.2, each * rise)))
    expect(missed).toEqual([])
  })

  test('a spiral that is too tight and tall to be built in parts is refused', async () => {
    const { geometry, quad } = solids()
    const pointAt = (radius, step) => [radius * Math.cos(step / 2), step / 5, radius * Math.sin(step / 2)]
    for (let step = 0; step < 1000; step++) {
      const tread = [pointAt(0.1, step), pointAt(0.1, step + 1), pointAt(2, step + 1), pointAt(2, step)]
      quad(...tread.map(([x, , z]) => [x, step / 5, z]))
    }
    await expect(buildNavMesh(geometry)).rejects.toThrow('The level is too tall for Recast near')
  })
})

describe('areas', () => {
  const settings = { up: 'y', unitsPerMetre: 1, agentRadius: 0.5, agentHeight: 2, stepHeight: 0.5, cellSize: 0.25 }
  /** A patch of the first area lies in the plane of a floor, and comes before it. */
  function patched(...areas) {
    const { geometry, floor } = solids()
    floor(8, 12, 0, 10)
    floor(0, 20, 0, 10)
    return { ...geometry, areas, triangleAreas: [0, 0, 1, 1] }
  }

  test('reach the faces, with either axis up', async () => {
    const geometry = patched('mud', 'floor')
    const swap = (values) => values.map((_, index) => values[index + [0, 1, -1][index % 3]])
    const withZUp = { ...geometry, positions: swap(geometry.positions), indices: swap(geometry.indices) }
    expect(groundByArea(await surveyTriangles(geometry, settings))).toEqual({ mud: 36, floor: 135 })
    expect(groundByArea(await surveyTriangles(withZUp, { ...settings, up: 'z' }))).toEqual({ mud: 36, floor: 135 })
  })

  test('may be 255 beside "wall"', async () => {
    const names = Array.from({ length: 255 }, (_, index) => `a${index}`)
    const geometry = { ...patched('wall', ...names), triangleAreas: [255, 255, 1, 1] }
    geometry.areas[1] = 'floor'
    expect(groundByArea(await surveyTriangles(geometry, settings))).toEqual({ a254: 36, floor: 135 })
  })

  test('named "wall" are solid, and agents keep their radius from them', async () => {
    expect(groundByArea(await surveyTriangles(patched('wall', 'grass'), settings))).toEqual({ grass: 2 * 7 * 9 })
  })

  test.each([
    [{ areas: undefined }, '"areas" must be a list of names'],
    [{ triangleAreas: undefined }, 'a number for each of its 4 triangles'],
    [{ triangleAreas: [0, 0, 2, 1] }, 'triangleAreas[2] names no area'],
    [{ areas: Array.from({ length: 256 }, (_, index) => `a${index}`) }, '255 areas beside "wall"'],
    [{ areas: ['wall', 'wall'] }, 'nowhere to walk'],
  ])('that are wrong are refused: %#', async (change, message) => {
    await expect(buildNavMesh({ ...patched('mud', 'floor'), ...change })).rejects.toThrow(message)
  })
})
