import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { buildNavMesh, walkTo } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { at, geometryOf, level, WALL } from './levels.ts'

const ground = await buildNavMesh(geometryOf({ size: 40, walls: [WALL] }))
/** Fills the only gap in the wall. */
const DOOR = { center: at(20, 35), size: at(2, 10, 3) }

async function roomOn(navMesh) {
  const room = await level(navMesh)
  const { world, position } = room
  const options = { include: { position, navigation: world.navigation, perception: world.perception } }
  const eid = room.walker(at(10, 10))
  return {
    ...room,
    eid,
    mesh: world.navigation.navMesh,
    hash: () => hashState(world, options),
    /** Each gives a function that goes back to now. */
    load() {
      const bytes = saveBehaviors(world, options)
      return () => loadBehaviors(world, bytes, options)
    },
    restore() {
      const snapshot = createSnapshot(world, options)
      return () => snapshot.restore()
    },
    cross() {
      walkTo(world, eid, at(position.x[eid] < 20 ? 30 : 10, 10), 30)
      room.settle([eid])
      return room.stateOf(eid)
    },
  }
}

describe.each(['load', 'restore'])('a %s', (way) => {
  test("leaves another world's door and link as they are", async () => {
    const navMesh = ground.clone()
    const [a, b] = [await roomOn(navMesh), await roomOn(navMesh)]
    const goBack = a[way]()
    const door = navMesh.addObstacle(DOOR)
    const link = navMesh.addLink({ from: at(5, 5), to: at(5, 20) })
    expect([a.cross(), b.cross()]).toEqual(['unreachable', 'unreachable'])
    const before = b.hash()
    goBack()
    expect(b.hash()).toBe(before)
    expect([a.cross(), b.cross()]).toEqual(['arrived', 'unreachable'])
    expect([a.mesh.removeLink(link), b.mesh.removeLink(link), b.mesh.removeObstacle(door)]).toEqual([false, true, true])
    expect(b.cross()).toBe('arrived')
  })

  test('puts no door into another world', async () => {
    const navMesh = ground.clone()
    const [a, b] = [await roomOn(navMesh), await roomOn(navMesh)]
    const door = navMesh.addObstacle(DOOR)
    const goBack = a[way]()
    navMesh.removeObstacle(door)
    goBack()
    expect([a.cross(), b.cross()]).toEqual(['unreachable', 'arrived'])
  })

  test('in every frame leaves a neighbour equal to a twin on a mesh of its own', async () => {
    const navMesh = ground.clone()
    const [a, b, twin] = [await roomOn(navMesh), await roomOn(navMesh), await roomOn(ground.clone())]
    const goBack = a[way]()
    for (const room of [b, twin]) walkTo(room.world, room.eid, at(30, 10), 20)
    for (let frame = 0; frame < 40; frame++) {
      for (const room of [b, twin]) {
        if (frame % 10 === 0) room.mesh.addObstacle({ center: at(14, 18 + frame / 3), size: at(3, 1, 2) })
        room.step()
      }
      goBack()
      a.step()
      expect(b.hash()).toBe(twin.hash())
    }
  })

  test('that brings the same obstacles keeps the worlds sharing', async () => {
    const navMesh = ground.clone()
    const [a, b] = [await roomOn(navMesh), await roomOn(navMesh)]
    a[way]()()
    navMesh.addObstacle(DOOR)
    expect([a.cross(), b.cross()]).toEqual(['unreachable', 'unreachable'])
  })

  test("takes the game's mesh along, where earlier worlds have been dropped", async () => {
    const navMesh = ground.clone()
    await roomOn(navMesh)
    const room = await roomOn(navMesh)
    const door = navMesh.addObstacle(DOOR)
    const goBack = room[way]()
    navMesh.removeObstacle(door)
    goBack()
    expect([room.cross(), navMesh.removeObstacle(door), room.cross()]).toEqual(['unreachable', true, 'arrived'])
  })

  test("makes the game's mesh refuse once it could mean either world", async () => {
    const navMesh = ground.clone()
    const [a, b] = [await roomOn(navMesh), await roomOn(navMesh)]
    const goBack = a[way]()
    navMesh.addObstacle(DOOR)
    goBack()
    navMesh.addObstacle({ center: at(5, 30), size: at(1, 1, 1) })
    expect(b.step).toThrow('reached only the world that had loaded')
    expect(b.cross()).toBe('unreachable')
    expect(() => navMesh.addObstacle(DOOR)).toThrow("each world's own navigation.navMesh")
    expect(() => navMesh.raycast(at(1, 1), at(2, 2))).toThrow("each world's own navigation.navMesh")
  })

  test('between a change to the mesh and the next frame goes on as a twin that never stopped', async () => {
    const [room, twin] = [await roomOn(ground.clone()), await roomOn(ground.clone())]
    for (const each of [room, twin]) {
      walkTo(each.world, each.eid, at(30, 10), 20)
      each.step()
      each.mesh.addObstacle({ center: at(14, 20), size: at(6, 1, 2) })
    }
    const goBack = room[way]()
    room.cross()
    goBack()
    for (const each of [room, twin]) {
      each.mesh.addObstacle({ center: at(14, 21), size: at(1, 6, 2) })
      for (let frame = 0; frame < 30; frame++) each.step()
    }
    expect(room.hash()).toBe(twin.hash())
  })
})
