import { createRandom } from '../../src/game/random.ts'
import { rounded } from '../format.ts'
import { median, percentile } from '../statistics.ts'
import { cpuMillisecondsOf } from '../stopwatch.ts'
import type { Report, Settings } from '../suite.ts'
import { generate, isFloor, mainFloorOf, pick, tileAt, type Grid } from './grids.ts'
import { distanceBetween, eightWayDistances, isWayFree } from './referee.ts'
import { FRAMES_IN_SECOND, Walkers } from './walkers.ts'

/** How many walls are open at a time. Each stays so for a second. */
const BREACHES = FRAMES_IN_SECOND / 2
/** One who gets less far in a second, in tiles, stands. */
const LEAST_PROGRESS = 0.1

interface Play {
  /** Each frame's milliseconds. */
  times: number[]
  /** How many, at the end of each second. */
  seconds: Record<'unreachable' | 'standing' | 'pathless' | 'wedged', number>[]
}

/** Each call opens a wall between two corridors, or closes the oldest breach. So the maze's own ways stay open. */
function breacherOf({ grid, navMesh }: Walkers): () => void {
  const random = createRandom(4)
  const walls = [...grid.walls.keys()]
    .map((tile) => [tile % grid.width, Math.floor(tile / grid.width)] as const)
    .filter(([x, y]) => !isFloor(grid, x, y))
    .filter(([x, y]) => [0, 1].some((dx) => isFloor(grid, x - dx, y - 1 + dx) && isFloor(grid, x + dx, y + 1 - dx)))
  const open: typeof walls = []
  return () => {
    if (open.length > BREACHES) return navMesh.setTile(...open.shift()!, 'wall')
    let wall = pick(walls, random)
    while (open.includes(wall)) wall = pick(walls, random)
    open.push(wall)
    navMesh.setTile(...wall, 'floor')
  }
}

function play(grid: Grid, starts: number[], goal: number, duration: number, isChanging: boolean): Play {
  const walkers = new Walkers(grid, starts.length)
  const change = isChanging ? breacherOf(walkers) : undefined
  const agents = [...starts.keys()]
  for (const agent of agents) walkers.send(agent, starts[agent], goal)
  const { times, seconds }: Play = { times: [], seconds: [] }
  const toGoal = eightWayDistances(grid, goal)
  let wereIdle = new Set<number>()
  while (seconds.length < duration) {
    const before = agents.map((agent) => walkers.positionOf(agent))
    for (let frame = 0; frame < FRAMES_IN_SECOND; frame++)
      times.push(cpuMillisecondsOf(() => (change?.(), walkers.step())))
    const underWay = agents.filter((agent) => walkers.stateOf(agent) !== 'arrived')
    const standing = underWay.filter(
      (agent) => distanceBetween(before[agent], walkers.positionOf(agent)) < LEAST_PROGRESS,
    )
    const tiles = agents.map((agent) => tileAt(grid, walkers.positionOf(agent)))
    const taken = new Set(tiles)
    const idle = standing.filter((agent) => isWayFree(grid, toGoal, tiles[agent], taken))
    seconds.push({
      unreachable: underWay.filter((agent) => walkers.stateOf(agent) !== 'walking').length,
      standing: standing.length,
      pathless: standing.filter((agent) => !walkers.hasPath(agent)).length,
      wedged: idle.filter((agent) => wereIdle.has(agent)).length,
    })
    wereIdle = new Set(idle)
  }
  return { times, seconds }
}

/** Every round does the same work in the same frame, so a frame's median leaves out the machine's own stalls. */
function measure(rounds: number, ...scene: Parameters<typeof play>) {
  const plays = Array.from({ length: rounds }, () => play(...scene))
  const times = plays[0].times.map((_, frame) => median(plays.map((each) => each.times[frame])))
  const most = (count: keyof Play['seconds'][0]): number => Math.max(...plays[0].seconds.map((each) => each[count]))
  return {
    'median ms': median(times),
    p99: percentile(times, 0.99),
    worst: Math.max(...times),
    unreachable: most('unreachable'),
    standing: most('standing'),
    'standing with no path': most('pathless'),
    wedged: most('wedged'),
  }
}

export function frames({ smoke, rounds }: Settings): Report {
  const [agents, size, hugeSize, duration] = smoke ? [100, 32, 64, 2] : [10_000, 256, 1024, 10]
  const maze = generate('maze', size)
  const floor = mainFloorOf(maze)
  const starts = Array.from({ length: agents }, (_, agent) => floor[Math.floor((agent * floor.length) / agents)])
  const [horde, calm] = [true, false].map((isChanging) =>
    measure(rounds, maze, starts, floor.at(-1)!, duration, isChanging),
  )
  const huge = generate('maze', hugeSize)
  const lone = measure(rounds, huge, [huge.walls.indexOf(0)], huge.walls.lastIndexOf(0), duration, false)
  return {
    table: {
      // Where walls come and go, the referee does not know which way each agent means to take.
      [`${rounded(agents)} in a changing maze of ${size}`]: { ...horde, wedged: '' },
      'The same, with no changes': calm,
      [`One in a maze of ${hugeSize.toLocaleString('en')}`]: lone,
    },
    targets: [
      { name: 'Changing maze: unreachable', figure: horde.unreachable, unit: '', atMost: 0 },
      { name: 'Changing maze: standing with no path', figure: horde['standing with no path'], unit: '', atMost: 0 },
      { name: 'Unchanging maze: wedged', figure: calm.wedged, unit: '', atMost: 0 },
      { name: 'Changing maze: p99 against the median', figure: horde.p99 / horde['median ms'], unit: '×', atMost: 3 },
      {
        name: "Huge maze: one agent's worst frame against the median of 10,000",
        figure: lone.worst / calm['median ms'],
        unit: '×',
        atMost: 3,
      },
    ],
  }
}
