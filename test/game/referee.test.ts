// The benchmarks' judges, shown movers whose right figures are known.
import { expect, test } from 'vitest'
import { MOVERS } from '../../bench/navigation/movers.ts'
import { Referee } from '../../bench/navigation/referee.ts'
import { createScene } from '../../bench/navigation/scenes.ts'
import { Siege } from '../../bench/navigation/siege.ts'
import { Walk } from '../../bench/navigation/walk.ts'
import { at } from './levels.ts'

test('the referee measures overlaps, speeds and reversals', () => {
  const referee = new Referee()
  // Two stand a quarter of their width in each other, and one shakes at 3 m/s.
  for (let frame = 0; frame <= 60; frame++)
    referee.watch(new Map([at(0.7, 0), at(1.3, 0), at(9 + (frame % 2) / 20, 0)].entries()))
  expect(referee.conduct).toEqual({
    meanOverlap: expect.closeTo(0.5 / 3),
    overlapping: expect.closeTo(2 / 3),
    meanSpeed: expect.closeTo(1),
    topSpeed: expect.closeTo(3),
    reversals: expect.closeTo(59),
  })
})

test.each(['streams', 'counterflow', 'dense counterflow', 'circle', 'siege'])(
  'in %s nobody begins inside another, and the seed decides the places',
  async (name) => {
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => createScene(name, 40, seed)))
    const referee = new Referee()
    referee.watch(new Map(first.trips.map(({ from }) => from).entries()))
    expect(referee.conduct.meanOverlap).toBe(0)
    expect(again.trips).toEqual(first.trips)
    expect(other.trips).not.toEqual(first.trips)
  },
)

test('a lone walker arrives after its distance over its speed', async () => {
  const scene = await createScene('counterflow', 1)
  const [{ from, to }] = scene.trips
  const verdict = new Walk(scene, MOVERS.hordetree(scene)).verdict(60)
  expect(verdict).toMatchObject({ arrived: 1, astray: 0, reversals: 0, topSpeed: expect.closeTo(4) })
  expect(verdict.secondsForNearlyAll).toBeCloseTo((to.x - from.x - 1) / 4, 0)
})

test('a siege of three is over after the first blow', async () => {
  const scene = await createScene('siege', 3)
  const { standing, dying } = new Siege(scene, MOVERS.hordetree(scene)).verdict(10)
  expect([standing.inReach, dying.fewestBack]).toEqual([3, 0])
})
