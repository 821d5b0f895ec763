import { createRandom } from '../../src/game/random.ts'
import { mean } from '../statistics.ts'
import { cpuMillisecondsOf, timeInTurn } from '../stopwatch.ts'
import type { Report, Settings } from '../suite.ts'
import { centreOf, generate, mainFloorOf, pick, type Grid, type Kind } from './grids.ts'
import { detourOn } from './peers/detour.ts'
import { navcatOnItsMesh, navcatOnOurMesh } from './peers/navcat.ts'
import type { FindPath } from './peers/set-up.ts'
import { eightWayDistances, type Trip } from './referee.ts'
import { walk, Walkers } from './walkers.ts'

/** An open grid needs no search. */
const KINDS: Kind[] = ['rooms', 'maze', '10% random']

/** Each peer's set-ups, of which the fastest counts. */
const PEERS: Record<string, Record<string, (grid: Grid) => FindPath | Promise<FindPath>>> = {
  Detour: { 'tiles of 16 m': (grid) => detourOn(grid, 64), 'tiles of 32 m': (grid) => detourOn(grid, 128) },
  navcat: { 'its mesh': navcatOnItsMesh, 'our mesh': navcatOnOurMesh },
}

/** From the top twentieth of the floor to the bottom one. */
function longTrips(grid: Grid, count: number): Trip[] {
  const floor = mainFloorOf(grid)
  const share = Math.ceil(floor.length / 20)
  const random = createRandom(5)
  return Array.from({ length: count }, () => {
    const [from, to] = [floor.slice(0, share), floor.slice(-share)].map((tiles) => pick(tiles, random))
    return { from, to, optimum: eightWayDistances(grid, from)[to] }
  })
}

/** An order and a whole frame, which is how a game gets a path. Only the last search is kept, so none is reused. */
function ourSearch(grid: Grid, trips: Trip[]): (trip: Trip) => boolean {
  const walkers = new Walkers(grid, 1, { searchBudget: Infinity })
  // A path shows only its first corners, so that it leads to the goal is seen by walking it.
  if (!trips.every((trip) => walk(walkers, trip).hasArrived)) throw new Error('hordetree did not reach a goal.')
  return ({ from, to }) => {
    walkers.send(0, from, to)
    walkers.step()
    return walkers.hasPath(0)
  }
}

/** The milliseconds of one search, by contestant. */
async function timeSearches(grid: Grid, trips: Trip[], turns: number): Promise<Record<string, number>> {
  const contestants: Record<string, (trip: Trip) => boolean> = { hordetree: ourSearch(grid, trips) }
  for (const [peer, setUps] of Object.entries(PEERS)) {
    for (const [name, setUp] of Object.entries(setUps)) {
      const findPath = await setUp(grid)
      contestants[`${peer}, ${name}`] = ({ from, to }) => findPath(centreOf(grid, from), centreOf(grid, to))
    }
  }
  const works = Object.entries(contestants).map(([name, search]): [string, () => void] => [
    name,
    () => {
      if (!trips.every(search)) throw new Error(`A path of ${name} does not reach its goal.`)
    },
  ])
  const times = timeInTurn(Object.fromEntries(works), turns, cpuMillisecondsOf)
  return Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, ms / trips.length]))
}

export async function searches({ smoke, rounds }: Settings): Promise<Report> {
  const [size, count] = smoke ? [32, 2] : [256, 20]
  const report: Report = { table: {}, targets: [] }
  for (const kind of KINDS) {
    const grid = generate(kind, size)
    const trips = longTrips(grid, count)
    const times = await timeSearches(grid, trips, 3 * rounds)
    report.table[kind] = { 'length, m': mean(trips.map(({ optimum }) => optimum)), ...times }
    for (const [peer, setUps] of Object.entries(PEERS)) {
      const best = Math.min(...Object.keys(setUps).map((name) => times[`${peer}, ${name}`]))
      const name = `Long searches, ${kind}: speed against ${peer}`
      report.targets.push({ name, figure: best / times.hordetree, unit: '×', atLeast: 1 })
    }
  }
  return report
}
