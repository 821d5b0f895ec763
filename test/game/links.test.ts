import { getLink, getPath, walkTo } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { at, decks, level } from './levels.ts'

describe('a link', () => {
  const LEDGES = decks([0, 10, 0, 10, 5], [14, 24, 0, 10, 0], [28, 38, 0, 10, 0])
  const DROP = { from: at(9.5, 5, 5), to: at(15, 5), oneWay: true }
  const JUMP = { from: at(29, 5), to: at(23, 5) }

  test('joins islands, one way or both, and is crossed at walking speed', async () => {
    const { world, navMesh, walker, settle, stateOf, pointOf, distance } = await level(LEDGES)
    const ids = [DROP, JUMP].map((link) => navMesh.addLink(link))
    const eid = walker(at(2, 2, 5.1), at(35, 8))
    const seen = new Set()
    let before = pointOf(eid)
    settle([eid], () => {
      seen.add(getLink(world, eid)?.id)
      expect(distance(eid, before)).toBeLessThan(0.2)
      before = pointOf(eid)
    })
    expect([stateOf(eid), ...seen]).toEqual(['arrived', undefined, ...ids])
    const outcomes = [at(2, 2, 5), at(16, 2)].map((goal) => {
      walkTo(world, eid, goal, 5)
      settle([eid])
      return stateOf(eid)
    })
    expect(outcomes).toEqual(['unreachable', 'arrived'])
  })

  test('is crossed to its end by one who is stopped on it, even if it is removed', async () => {
    const { world, navMesh, walker, step, distance } = await level(LEDGES)
    const id = navMesh.addLink(DROP)
    const eid = walker(at(8, 5, 5), at(20, 8))
    for (let frame = 0; frame < 40; frame++) step()
    expect(getLink(world, eid)).toMatchObject({ id, from: { z: 5 }, to: { x: 15 } })
    walkTo(world, eid, at(20, 8), 0)
    expect([navMesh.removeLink(id), navMesh.removeLink(id)]).toEqual([true, false])
    for (let frame = 0; frame < 120; frame++) step()
    expect([getLink(world, eid), distance(eid, DROP.to) < 0.3]).toEqual([undefined, true])
  })

  test.each([
    ['removed', (navMesh, id) => navMesh.removeLink(id)],
    ['blocked at its far end', (navMesh) => navMesh.addObstacle({ center: DROP.to, size: at(1, 1, 1) })],
  ])('that is %s fails those who counted on it at once', async (_, change) => {
    const { world, navMesh, walker, step, stateOf } = await level(LEDGES)
    const id = navMesh.addLink(DROP)
    const eid = walker(at(2, 5, 5), at(20, 8))
    step()
    expect(getPath(world, eid)).toHaveLength(3)
    change(navMesh, id)
    step()
    expect(stateOf(eid)).toBe('unreachable')
  })

  test('takes a whole crowd, and a chain of more than a path holds is followed to its end', async () => {
    const { navMesh, walker, settle, stateOf } = await level(
      decks(...Array.from({ length: 12 }, (_, index) => [index * 10, index * 10 + 8, 0, 20, 0])),
    )
    for (let x = 7; x < 110; x += 10) navMesh.addLink({ from: at(x, 10), to: at(x + 4, 10) })
    const eids = Array.from({ length: 60 }, (_, index) =>
      walker(at(1 + (index % 6), 5 + index / 6), at(116, 10), { stopDistance: 7 }),
    )
    settle(eids)
    expect(new Set(eids.map(stateOf))).toEqual(new Set(['arrived']))
  })

  test('holds a velocityOnly body through new orders, and lets go of one that never jumps', async () => {
    const { world, navMesh, position, walker, step, stateOf } = await level(LEDGES)
    navMesh.addLink(JUMP)
    const [jumper, stayer] = [0, 1].map(() => walker(JUMP.to, at(35, 5), { velocityOnly: true, pushable: false }))
    const onLink = new Set()
    for (let frame = 0; frame < 400; frame++) {
      walkTo(world, jumper, at(35, 5), 5)
      step()
      position.x[jumper] += world.navigation.velocity.x[jumper] / 60
      if (frame > 10) onLink.add(getLink(world, stayer) !== undefined)
    }
    expect([stateOf(jumper), stateOf(stayer), ...onLink]).toEqual(['arrived', 'walking', true, false])
  })

  test('that misses the mesh is refused', async () => {
    const { navMesh } = await level(LEDGES)
    expect(() => navMesh.addLink({ ...JUMP, to: at(26, 5) })).toThrow('"to" is more than 1.25 from the navmesh')
    expect(() => navMesh.addLink({ ...JUMP, from: at(29, 5, 9) })).toThrow('"from" is more than')
    expect(() => navMesh.addLink({ from: JUMP.from })).toThrow('"to" needs finite x, y and z')
  })
})
