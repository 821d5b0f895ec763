import { createRandom } from '../../src/game/random.ts'
import { cpuMillisecondsOf, timeInTurn } from '../stopwatch.ts'
import type { Report, Settings } from '../suite.ts'
import { centreOf, floodFill, generate, KINDS, mainFloorOf, meshOf, type Grid, type Kind } from './grids.ts'

const CHANGES_IN_TURN = 100

/** Each work ends with a query, so that what a mesh puts off until it is used counts too. */
function worksOn(grid: Grid): Record<'flood' | 'build' | 'change', () => unknown> {
  const [start] = mainFloorOf(grid)
  const point = centreOf(grid, start)
  const random = createRandom(3)
  const navMesh = meshOf(grid)
  const toggle = (x: number, y: number): void => {
    navMesh.setTile(x, y, navMesh.getTile(x, y) === 'wall' ? 'floor' : 'wall')
    navMesh.nearestPoint(point, 1)
  }
  return {
    flood: () => floodFill(grid, start),
    build: () => meshOf(grid).nearestPoint(point, 1, point),
    change() {
      for (let change = 0; change < CHANGES_IN_TURN; change += 2) {
        const [x, y] = [Math.floor(random() * grid.width), Math.floor(random() * grid.height)]
        toggle(x, y)
        toggle(x, y)
      }
    },
  }
}

type Works = ReturnType<typeof worksOn>

/** On a grid with a sixteenth of the tiles, and on one of this size. */
export const smallAndLarge = (kind: Kind, size: number): [Works, Works] => [
  worksOn(generate(kind, size / 4)),
  worksOn(generate(kind, size)),
]

export const timeChanges = (small: Works, large: Works, turns: number) =>
  timeInTurn({ smallChange: small.change, change: large.change }, turns, cpuMillisecondsOf)

const timeAll = (small: Works, large: Works, turns: number) => ({
  ...timeInTurn({ flood: large.flood, build: large.build }, turns, cpuMillisecondsOf),
  // Apart and more often, or collecting the large one's garbage would be charged to it.
  ...timeInTurn({ smallFlood: small.flood, smallBuild: small.build }, 5 * turns, cpuMillisecondsOf),
  ...timeChanges(small, large, 3 * turns),
})

export function builds({ smoke, rounds }: Settings): Report {
  const size = smoke ? 64 : 512
  const times = KINDS.map((kind) => timeAll(...smallAndLarge(kind, size), 2 * rounds - 1))
  const row = (flood: number, build: number, change: number): Report['table'][string] => ({
    'flood fill, ms': flood,
    'build, ms': build,
    'against the fill': build / flood,
    'setTile, µs': (1000 * change) / CHANGES_IN_TURN,
  })
  const worst = (name: string, ratioOf: (each: (typeof times)[0]) => number, atMost: number) => ({
    name: `${name}, worst grid`,
    figure: Math.max(...times.map(ratioOf)),
    unit: '×',
    atMost,
  })
  return {
    table: Object.fromEntries(
      times.flatMap((each, index) => [
        [`${KINDS[index]}, ${size / 4}`, row(each.smallFlood, each.smallBuild, each.smallChange)],
        [`${KINDS[index]}, ${size}`, row(each.flood, each.build, each.change)],
      ]),
    ),
    targets: [
      worst(
        'Build against a flood fill',
        (each) => Math.max(each.build / each.flood, each.smallBuild / each.smallFlood),
        10,
      ),
      worst('Build for each tile, 512 against 128', (each) => each.build / each.smallBuild / 16, 2),
      worst('setTile, 512 against 128', (each) => each.change / each.smallChange, 2),
    ],
  }
}
