import { steer, walkTo } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { parade, wallWithDoor } from './parade.ts'

const GOAL = { x: 90, y: 30 }

test.each([
  ['small ones and brutes', [0.4, 0.9]],
  ['three sizes, each too light to bar the next', [0.4, 0.5, 0.65]],
])('%s all get through a door, once the large ones who barred it go on', (_name, radii) => {
  const stuck = [2.5, 3, 5].map((door) => {
    const game = parade({ hz: 20, walls: wallWithDoor(door) })
    const all = Array.from({ length: 180 }, (_, nth) =>
      game.spawn(36 - 2 * Math.floor(nth / 12), 19 + 2 * (nth % 12), {
        radius: nth % 5 === 0 ? radii[1 + (nth % (radii.length - 1))] : radii[0],
      }),
    )
    const large = all.filter((_, nth) => nth % 5 === 0)
    const send = (eids) => eids.forEach((eid) => walkTo(game.world, eid, GOAL, { speed: 4, stopDistance: 20 }))
    send(all)
    // As in a fight, the large ones stop now and then.
    for (let round = 0; round < 3; round++) {
      game.run(1.5)
      for (const eid of large) steer(game.world, eid, { x: 0, y: 0 })
      game.run(2.5)
      send(large)
    }
    const behind = () => all.filter((eid) => game.at(eid).x < 41).length
    for (let seconds = 0; seconds < 90 && behind() > 0; seconds++) game.run(1)
    return behind()
  })
  expect(stuck).toEqual([0, 0, 0])
})

test('a column flows round brutes who stand in the open, though some are caught in their midst', () => {
  const game = parade({ hz: 30, capacity: 400, size: [140, 60] })
  for (const [x, y] of [
    [48, 27],
    [49.5, 28.2],
    [50, 30],
    [49.5, 31.8],
    [48, 33],
  ])
    game.spawn(x, y, { radius: 0.9 })
  const column = Array.from({ length: 300 }, (_, nth) => game.spawn(40 - (nth >> 3), 26.5 + (nth & 7)))
  for (const eid of column) walkTo(game.world, eid, { x: 120, y: 30 }, { speed: 4, stopDistance: 14 })
  game.run(35)
  expect(column.filter((eid) => game.at(eid).x > 60).length).toBeGreaterThan(250)
})
