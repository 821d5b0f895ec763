import { agentKey, getStatus, RUNNING, SUCCESS } from 'hordetree'
import { addSenses, buildNavMesh, loadNavMesh, walkTo } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { buildDetourMesh } from '../../bench/navigation/detour-mesh.ts'
import { node } from '../support/trees.ts'
import { at, decks, level } from './levels.ts'

/** One room with a wall, at any scale. Its functions take and give metres. */
async function room(unit, options = { agentRadius: unit / 2 }) {
  const box = (x, y, width, height) => ({ x: x * unit, y: y * unit, width: width * unit, height: height * unit })
  const navMesh = await buildNavMesh({ floor: box(0, 0, 60, 60), walls: [box(19, 0, 2, 15)] }, options)
  const scene = await level(navMesh, { flat: true })
  const point = (x, y) => ({ x: x * unit, y: y * unit, z: 0 })
  const placeOf = (eid) => [scene.position.x[eid] / unit, scene.position.y[eid] / unit]
  return { ...scene, point, placeOf }
}

const FOE = { key: 'foe' }

describe.each([
  ['pixels', 16, { agentRadius: 8 }],
  ['centimetres', 100, { agentRadius: 50 }],
  ['a unit that is given', 1 / 8, { unitsPerMetre: 1 / 8 }],
])('in %s as in metres', (_, unit, options) => {
  const inBoth = async (play) => [play(await room(unit, options)), play(await room(1))]

  test.each([
    ['moveTo', (point) => ({ target: point(30, 5) }), SUCCESS],
    ['chase', () => ({ target: FOE }), SUCCESS],
    ['flee', () => ({ from: FOE }), SUCCESS],
    ['patrol', (point) => ({ waypoints: [point(10, 12), point(3, 12)] }), RUNNING],
  ])('%s takes as long, and ends at the same place', async (leaf, paramsOf, status) => {
    const [scaled, metres] = await inBoth(({ world, spawn, entityAt, point, placeOf, step }) => {
      const { eid, tree } = spawn(point(10, 20), node(leaf, paramsOf(point)), { foe: { type: 'entity' } })
      agentKey(world, tree, 'foe', 'entity').set(eid, entityAt(point(10, 12)))
      let frames = 0
      do step()
      while (++frames < 900 && getStatus(world, eid) === RUNNING)
      return { frames, status: getStatus(world, eid), place: placeOf(eid) }
    })
    expect([scaled.status, metres.status]).toEqual([status, status])
    expect(Math.abs(scaled.frames - metres.frames)).toBeLessThanOrEqual(2)
    expect(scaled.place).toEqual(metres.place.map((value) => expect.closeTo(value, 0.5)))
  })

  test('the senses reach 15 m ahead and 2 m behind', async () => {
    const seen = await inBoth(({ world, walker, entityAt, point, position, step }) => {
      const target = entityAt(point(0, 30), world.perception.Visible)
      return [44.5, 45.5, 28.2, 27.8].map((x) => {
        position.x[target] = point(x, 0).x
        const eid = walker(point(30, 30), undefined, { radius: 0 })
        addSenses(world, eid)
        for (let frame = 0; frame < 8; frame++) step()
        return world.perception.seen[eid] === target
      })
    })
    expect(seen).toEqual([0, 1].map(() => [true, false, true, false]))
  })

  test('walkTo stops half a metre short, and two in one place part as far', async () => {
    const results = await inBoth(({ world, walker, point, placeOf, settle }) => {
      const [eid, ...pair] = [walker(point(30, 30)), walker(point(50, 50)), walker(point(50.1, 50))]
      walkTo(world, eid, point(32, 30), point(1, 0).x)
      settle([eid])
      return [placeOf(eid)[0], placeOf(pair[1])[0] - placeOf(pair[0])[0]]
    })
    expect(results).toEqual([0, 1].map(() => [expect.closeTo(31.5, 1), expect.closeTo(0.8, 1)]))
  })
})

/** Whether a platform of some height beside a floor can be stepped onto. */
async function canStepUp(side, height, options) {
  const navMesh = await buildNavMesh(decks([0, side, 0, side, 0], [side, 2 * side, 0, side, height]), options)
  return navMesh.raycast(at(side / 2, side / 2), at(1.5 * side, side / 2, height)).isClear
}

test('the height of a step follows the scale of triangles, unless it is given', async () => {
  expect(await canStepUp(1000, 30, { agentRadius: 50 })).toBe(true)
  expect(await canStepUp(1000, 80, { agentRadius: 50 })).toBe(false)
  expect(await canStepUp(100, 0.3, { agentRadius: 8, stepHeight: 0.5 })).toBe(true)
  expect(await canStepUp(100, 0.9, { agentRadius: 8, stepHeight: 0.5 })).toBe(false)
})

test('a vehicle is still in metres, and a baked mesh has the scale of its radius', async () => {
  const floor = decks([0, 200, 0, 200, 0])
  const baked = await buildDetourMesh(floor, { agentRadius: 8 })
  const meshes = await Promise.all([
    buildNavMesh(floor, { agentRadius: 4 }),
    buildNavMesh(floor, { agentRadius: 8, unitsPerMetre: 1 }),
    buildNavMesh({ floor: { x: 0, y: 0, width: 200, height: 200 } }, { agentRadius: 2 }),
    loadNavMesh(baked),
  ])
  baked.destroy()
  expect(meshes.map((mesh) => mesh.unitsPerMetre)).toEqual([1, 1, 1, 16])
})
