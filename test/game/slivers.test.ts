// Obstacles cut the mesh into pieces of any width, down to less than a 32-bit position can tell apart.
import { buildNavMesh } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/game/random.ts'
import { level } from './levels.ts'

const point = (x, y) => ({ x, y, z: 0 })

const roomAt = (origin) =>
  buildNavMesh({
    floor: { x: origin, y: origin, width: 40, height: 40 },
    walls: [
      { x: origin + 10, y: origin + 10, width: 2, height: 20 },
      { x: origin + 20, y: origin + 5, width: 15, height: 2 },
    ],
  })

/** The state of a lone walker once it stops, or has had the time for 300 metres. */
async function endOfWalk(navMesh, from, to, speed, rate) {
  const { walker, step, stateOf } = await level(navMesh, { flat: true, capacity: 2, dt: 1 / rate })
  const eid = walker(from, to, { speed })
  for (let frame = 0; frame < (300 * rate) / speed && stateOf(eid) === 'walking'; frame++) step()
  return stateOf(eid)
}

test('a walker arrives by a gap of 14 mm between an obstacle and the edge of the mesh', async () => {
  const navMesh = await roomAt(1900)
  navMesh.addObstacle({ center: point(1931.530323, 1914.682867), size: point(8.06639, 1.107152) })
  navMesh.addObstacle({ center: point(1930.540807, 1917.610704), size: point(4.547562, 1.262657), angle: 2.033962 })
  navMesh.addObstacle({ center: point(1936.308454, 1914.949584), size: point(4.854567, 0.564728) })
  const [from, to] = [point(1923.517739, 1901.746089), point(1936.25548, 1918.11279)]
  expect(await endOfWalk(navMesh, from, to, 5, 60)).toBe('arrived')
})

test.each([0, -500, 1900, 8000])(
  '%i m from the origin, no walk among obstacles and slits goes on for good',
  async (origin) => {
    const navMesh = await roomAt(origin)
    const random = createRandom(origin)
    const anywhere = () => point(origin + 1 + 38 * random(), origin + 1 + 38 * random())
    const anyAngle = () => (random() < 0.4 ? 0 : Math.PI * random())
    const box = () => ({ center: anywhere(), size: point(0.5 + 8 * random(), 0.3 + 1.5 * random()), angle: anyAngle() })
    /** Two halves of a wall across the room. Each keeps walkers half a metre off, which leaves a slit between them. */
    function barrier() {
      const { x, y } = anywhere()
      const angle = anyAngle()
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
      const size = point(60, 0.3 + 4 * random())
      const reach = 30.5 + random() * (0.002 + Math.abs(origin) / 400_000)
      return [-reach, reach]
        .map((along) => [along, random() / 2])
        .map(([along, across]) => ({
          center: point(x + along * cos - across * sin, y + along * sin + across * cos),
          size,
          angle: angle + (random() < 0.5 ? 0 : (random() - 0.5) / 100),
        }))
    }

    const ends = new Set()
    for (let layout = 0; layout < 30; layout++) {
      const ids = [...Array.from({ length: layout % 12 }, box), ...barrier()].map((each) => navMesh.addObstacle(each))
      for (let trip = 0; trip < 12; trip++) {
        const [from, to] = [anywhere(), anywhere()].map((each) => navMesh.nearestPoint(each, 10))
        ends.add(await endOfWalk(navMesh, from, to, [1, 5, 12][trip % 3], [10, 30, 60, 144][trip % 4]))
      }
      for (const id of ids) navMesh.removeObstacle(id)
    }
    expect(ends).toEqual(new Set(['arrived', 'unreachable']))
  },
)
