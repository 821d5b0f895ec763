import { createRandom } from '../../src/game/random.ts'
import { mean } from '../statistics.ts'
import type { Report, Settings } from '../suite.ts'
import { generate, KINDS, mainFloorOf, pick, RADIUS, type Kind } from './grids.ts'
import type { Course } from './moving-ai.ts'
import { eightWayDistances } from './referee.ts'
import { walk, Walkers } from './walkers.ts'

/** Each start has two trips no longer than each of these. On a short one, a wrong turn weighs most. */
const REACHES = [5, 10, 20, 60, Infinity].flatMap((reach) => [reach, reach])
const MOST_DETOUR = 1.1
/** In tiles, for positions that are kept as 32-bit floats. */
const ROUNDING = 1e-4

function courseOf(kind: Kind, size: number, starts: number): Course {
  const grid = generate(kind, size)
  const floor = mainFloorOf(grid)
  const random = createRandom(2)
  const trips = Array.from({ length: starts }, () => pick(floor, random)).flatMap((from) => {
    const distances = eightWayDistances(grid, from)
    return REACHES.map((reach) => {
      const within = floor.filter((tile) => tile !== from && distances[tile] <= reach)
      const to = pick(within, random)
      return { from, to, optimum: distances[to] }
    })
  })
  return { name: kind, grid, trips }
}

function judge({ grid, trips }: Course) {
  const walkers = new Walkers(grid, 1)
  const outcomes = trips.map((trip) => walk(walkers, trip))
  const detours = outcomes.map(({ detour }) => detour)
  return {
    trips: trips.length,
    'did not arrive': outcomes.filter(({ hasArrived }) => !hasArrived).length,
    'touched a wall': outcomes.filter(({ clearance }) => !(clearance > RADIUS - ROUNDING)).length,
    'mean, % of the optimum': 100 * mean(detours),
    'worst, %': 100 * detours.reduce((a, b) => Math.max(a, b)),
    'over 110%': detours.filter((detour) => detour > MOST_DETOUR).length,
  }
}

export function trips({ smoke, course }: Settings): Report {
  const [size, starts] = smoke ? [32, 1] : [128, 50]
  const courses = [...KINDS.map((kind) => courseOf(kind, size, starts)), ...(course ? [course] : [])]
  const rows = courses.map(judge)
  const all = (column: keyof (typeof rows)[0]): number[] => rows.map((row) => row[column])
  const total = (column: keyof (typeof rows)[0]): number => all(column).reduce((a, b) => a + b)
  return {
    table: Object.fromEntries(courses.map(({ name }, index) => [name, rows[index]])),
    targets: [
      { name: 'Trips that do not arrive', figure: total('did not arrive'), unit: '', atMost: 0 },
      { name: 'Trips that touch a wall', figure: total('touched a wall'), unit: '', atMost: 0 },
      {
        name: 'Worst trip against the 8-way optimum',
        figure: Math.max(...all('worst, %')),
        unit: '%',
        atMost: Math.round(100 * MOST_DETOUR),
      },
      {
        name: 'Mean trip against the 8-way optimum, worst map',
        figure: Math.max(...all('mean, % of the optimum')),
        unit: '%',
        atMost: 100,
      },
    ],
  }
}
