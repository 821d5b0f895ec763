import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { UsageError } from '../../src/cli/command.ts'
import { isFloor, type Grid } from './grids.ts'
import type { Trip } from './referee.ts'

/** A map with its trips. */
export interface Course {
  name: string
  grid: Grid
  trips: Trip[]
}

/** Ground and swamp. Trees, water and what is out of bounds are walls. */
const PASSABLE = '.GS'

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').trim().split(/\s*\n/)
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${(error as Error).message}`)
  }
}

function readMap(file: string): Grid {
  const lines = linesOf(file)
  const rows = lines.slice(lines.indexOf('map') + 1)
  const [width, height] = ['width', 'height'].map((name) =>
    Number(lines.find((line) => line.startsWith(name))?.slice(name.length)),
  )
  if (rows.length !== height || rows.some((row) => row.length !== width))
    throw new UsageError(`${file} needs a "height", a "width", a line "map", and then rows of that size.`)
  return { width, height, walls: Uint8Array.from(rows.join(''), (letter) => +!PASSABLE.includes(letter)) }
}

function readTrips(file: string, grid: Grid): Trip[] {
  const [version, ...lines] = linesOf(file)
  if (!version.startsWith('version') || lines.length === 0)
    throw new UsageError(`${file} needs a line "version", and then a line for each trip.`)
  return lines.map((line, index) => {
    // Counted from the end, since the map's name may have spaces.
    const [width, height, fromX, fromY, toX, toY, optimum] = line.split(/\s+/).slice(-7).map(Number)
    const isSameSize = width === grid.width && height === grid.height
    if (!(isSameSize && isFloor(grid, fromX, fromY) && isFloor(grid, toX, toY) && optimum >= 0))
      throw new UsageError(`Trip ${index + 1} of ${file} is not between two floor tiles of this map.`)
    return { from: fromY * width + fromX, to: toY * width + toX, optimum }
  })
}

/** Reads a `.map` and a `.scen` file in the format of Moving AI's pathfinding benchmarks. */
export function readCourse(mapFile: string, scenarioFile: string): Course {
  const grid = readMap(mapFile)
  // A trip of no length has no ratio to its optimum.
  const trips = readTrips(scenarioFile, grid).filter(({ from, to }) => from !== to)
  return { name: basename(mapFile), grid, trips }
}
