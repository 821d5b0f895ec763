import fc from 'fast-check'
import { buildNavMesh, navMeshFromPolygons, readObj } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { surveyPolygons } from '../../src/navigation/build/faces/survey-polygons.ts'
import { at, decks, level } from './levels.ts'
import { groundByArea, joins, solids, terrain, turnedBy } from './solids.ts'

const surveyOf = (geometry) =>
  surveyPolygons(geometry, { up: 'y', unitsPerMetre: 1, agentRadius: 0.5, agentHeight: 2 }, 0.5)

describe('a finished navmesh', () => {
  test('is walked as it is, over T-junctions, up a ramp and back above itself', async () => {
    const navMesh = navMeshFromPolygons(
      decks([0, 10, 0, 10, 0], [10, 20, 2, 4, 0, 3], [20, 23, 0, 10, 3], [0, 20, 7, 9, 3]),
    )
    const { walker, settle, stateOf, pointOf } = await level(navMesh)
    const eid = walker(at(2, 8), at(2, 8, 3))
    const seconds = settle([eid], () => {
      const { x, y, z } = pointOf(eid)
      const rampHeight = Math.max(0, Math.min(3, 0.3 * (x - 10)))
      expect(y).toBeCloseTo(z > 5 && y > 1 ? 3 : rampHeight, 2)
    })
    expect([stateOf(eid), seconds * 5]).toEqual(['arrived', expect.closeTo(Math.hypot(8, 4) + 31, -0.5)])
    expect(navMesh.nearestPoint(at(-1, -1), 2)).toEqual(at(expect.closeTo(0, 1), expect.closeTo(0, 1)))
  })

  test('joins treads up to a step apart, with or without risers', () => {
    const { geometry, floor, wall } = solids()
    for (const [index, height] of [0, 0.3, 0.8, 1.5].entries()) floor(2 * index, 2 * index + 2, 0, 2, height)
    wall(2, 0, 2, 2, 0, 0.3)
    const reached = (options) =>
      [0.3, 0.8, 1.5].map((y, index) =>
        joins(navMeshFromPolygons(geometry, options), at(1, 1), at(3 + 2 * index, 1, y)),
      )
    expect(reached()).toEqual([true, true, false])
    expect(reached({ stepHeight: 0.3 })).toEqual([true, false, false])
  })

  test('does not join the side of a ramp to the floor beside it', () => {
    const navMesh = navMeshFromPolygons(decks([0, 5, 0, 2, 0], [5, 10, 0, 2, 0, 3], [0, 10, 2, 6, 0]))
    expect(joins(navMesh, at(9, 4), at(9, 1, 2.4))).toBe(true)
    expect(navMesh.raycast(at(9, 4), at(9, 1, 2.4)).point.z).toBeCloseTo(2, 1)
  })

  test('in one plane is one face, and on hills keeps every height', () => {
    expect(navMeshFromPolygons(terrain(60, 1, (x, z) => x / 4 + z / 8)).outlines()).toHaveLength(1)
    const heightAt = (x, z) => Math.sin(x) * Math.cos(z / 2)
    const hills = navMeshFromPolygons(terrain(20, 1, heightAt))
    expect(hills.outlines().length).toBeLessThanOrEqual(400)
    for (let x = 0; x < 20; x++) {
      for (let z = 0; z < 20; z++) {
        const y = (heightAt(x, z) + heightAt(x + 1, z) + heightAt(x + 1, z + 1)) / 3
        expect(hills.nearestPoint(at(x + 2 / 3, z + 1 / 3, y), 0.01, at(0.1, 0.1)).y).toBeCloseTo(y, 6)
      }
    }
  })

  test('has the same ground, areas and ways, however untidily it was exported', () => {
    const SIDE = 6
    const tile = fc.record({ area: fc.nat(2), cuts: fc.integer({ min: 1, max: 3 }), habit: fc.nat(3) })
    const tiles = fc.array(tile, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE })
    const property = fc.property(tiles, fc.nat(20), (list, tenths) => {
      const areas = ['floor', 'mud', 'wall']
      const { geometry, quad } = solids()
      const triangleAreas = []
      const placeOf = (index) => [index % SIDE, Math.floor(index / SIDE)]
      for (const [index, { area, cuts, habit }] of list.entries()) {
        const [x, z] = placeOf(index)
        for (let part = 0; part < cuts * cuts; part++) {
          const corners = [0, 1, 3, 2].map((corner) => [
            x + ((part % cuts) + (corner >> 1)) / cuts,
            0,
            z + (Math.floor(part / cuts) + (corner & 1)) / cuts,
          ])
          quad(...(habit === 1 ? corners.toReversed() : corners))
          if (habit === 2) quad(corners[0], corners[3], corners[2], corners[1])
          if (habit === 3) quad(corners[0], corners[0], corners[1], corners[1].with(1, 1))
        }
        while (3 * triangleAreas.length < geometry.indices.length) triangleAreas.push(area)
      }
      const turned = turnedBy(tenths / 10)
      const positions = turned.turn(geometry).positions.map((value) => Number(value.toFixed(5)))
      const exported = { ...geometry, positions, areas, triangleAreas }
      const ground = groundByArea(surveyOf(exported))
      for (const area of [0, 1])
        expect(ground[areas[area]] ?? 0).toBeCloseTo(list.filter((it) => it.area === area).length)

      const open = [...list.keys()].filter((index) => list[index].area !== 2)
      const flooded = new Set([open[0]])
      const apart = (a, b) => Math.hypot(placeOf(a)[0] - placeOf(b)[0], placeOf(a)[1] - placeOf(b)[1])
      for (const index of flooded) for (const other of open) if (apart(index, other) === 1) flooded.add(other)
      const centreOf = (index) => turned.at(placeOf(index)[0] + 0.5, placeOf(index)[1] + 0.5)
      const navMesh = navMeshFromPolygons(exported)
      expect(new Set(open.filter((index) => joins(navMesh, centreOf(open[0]), centreOf(index))))).toEqual(flooded)
    })
    fc.assert(property, { seed: 3, numRuns: 100 })
  })

  test('may have z up, and says so when the axis is wrong', () => {
    const square = { positions: [0, 0, 2, 4, 0, 2, 4, 4, 2, 0, 4, 2], indices: [0, 1, 2, 0, 2, 3] }
    expect(navMeshFromPolygons(square, { up: 'z' }).nearestPoint({ x: 1, y: 3, z: 2.2 }, 0.1)).toEqual({
      x: 1,
      y: 3,
      z: 2,
    })
    expect(() => navMeshFromPolygons(square)).toThrow('Check that "up"')
    expect(() => navMeshFromPolygons(square, { cellSize: 1 })).toThrow('no option "cellSize"')
  })
})

describe('readObj', () => {
  const CORNERS = 'v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n'
  const SQUARE = { positions: [0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0], indices: [0, 1, 2, 0, 2, 3] }

  test.each([
    ['a quad', `${CORNERS}f 1 2 3 4`],
    ['negative indices', `${CORNERS}f -4 -3 -2 -1\n`],
    ['texture and normal indices', `${CORNERS}vt 0 1\nvn 0 1 0\nf 1/1 2/1/1 3//1 4/1/\n`],
    ['a BOM and CRLF', `\uFEFF${CORNERS}f 1 2 3 4\n`.replaceAll('\n', '\r\n')],
    ['CR and tabs', `${CORNERS}f 1 2 3 4\n`.replaceAll('\n', '\r').replaceAll(' ', ' \t')],
    ['comments', `# From C:\\levels\\\n${CORNERS}f 1 2 3 4 # the floor\n`],
    ['continued lines', `${CORNERS}f 1 2 \\\n 3\\\n4`],
    ['groups, lines and materials', `mtllib a.mtl\no Floor\ng\ns off\n${CORNERS}usemtl wall\nl 1 2\nf 1 2 3 4`],
    ['colours and exponents', `${CORNERS.replace('v 4 0 0', 'v +.4E1 0. 0 1 0.5 0')}f 1 2 3 4`],
    ['faces before vertices', `f 1 2 3 4\n${CORNERS}`],
  ])('reads %s', (_, text) => {
    expect(readObj(text)).toEqual(SQUARE)
  })

  test('keeps the shape and the winding of a concave face', async () => {
    const corners = 'v 0 0 10\nv 4 0 10\nv 4 0 4\nv 10 0 4\nv 10 0 0\nv 0 0 0\n'
    const geometry = readObj(`${corners}f 1 2 3 4 5 6`)
    expect(groundByArea(surveyOf(geometry))).toEqual({ floor: 64 })
    expect(joins(await buildNavMesh(geometry), at(2, 9), at(9, 2))).toBe(true)
    await expect(buildNavMesh(readObj(`${corners}f 1 6 5 4 3 2`))).rejects.toThrow('nowhere to walk')
  })

  test('makes areas of materials when it is asked to', () => {
    const text = `${CORNERS}f 1 2 3\nusemtl Material #25\nf 1 2 3 4\nusemtl Swamp # wet\nf 1 3 4`
    expect(readObj(text, { areas: true })).toMatchObject({
      areas: ['floor', 'Material #25', 'Swamp'],
      triangleAreas: [0, 1, 1, 2],
    })
    expect(readObj(text, { areas: { Swamp: 'mud' } })).toMatchObject({
      areas: ['floor', 'mud'],
      triangleAreas: [0, 0, 0, 1],
    })
    expect(() => readObj(text, { areas: { swamp: 'mud' } })).toThrow('has the material "swamp"')
  })

  test.each([
    ['v 1,5 0 0', 'Line 5 of the OBJ file has "1,5" where a number'],
    ['v 1 2', 'Line 5 of the OBJ file has a vertex without'],
    ['\nf 1 \\\n2', 'Line 6 of the OBJ file has a face with fewer'],
    ['f 0 1 2', 'Line 5 of the OBJ file has "0" where the number of a vertex'],
    ['f 1 2 5', 'Line 5 of the OBJ file names vertex 5, but there are 4'],
    ['f -5 1 2', 'Line 5 of the OBJ file counts 5 vertices back'],
    ['surf 0 1 0 1 1 2 3 4', 'free-form surface'],
    ['<!doctype html>', 'Line 5 of the OBJ file begins with "<!doctype"'],
    ['', 'has no faces'],
  ])('refuses %j', (line, message) => {
    expect(() => readObj(CORNERS + line)).toThrow(message)
  })
})
