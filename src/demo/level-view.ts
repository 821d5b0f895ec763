import { Graphics } from 'pixi.js'
import type { Arena } from '../game/arena.ts'
import { COLOURS } from './palette.ts'

const GRID_METRES = 10

export function drawLevel({ size, walls }: Arena): Graphics {
  const level = new Graphics().rect(0, 0, size, size).fill(COLOURS.floor)
  for (let at = GRID_METRES; at < size; at += GRID_METRES)
    level.moveTo(at, 0).lineTo(at, size).moveTo(0, at).lineTo(size, at)
  level.stroke({ color: COLOURS.grid, pixelLine: true })
  level.rect(0, 0, size, size).stroke({ color: COLOURS.wallEdge, width: 0.4, alignment: 0 })

  // Drawn in three passes, so that walls that touch look like one.
  const addWalls = (shift: number, grow: number): Graphics => {
    for (const [x, z, width, depth] of walls)
      level.rect(x + shift - grow, z + shift - grow, width + 2 * grow, depth + 2 * grow)
    return level
  }
  addWalls(0.45, 0.1).fill(COLOURS.void)
  addWalls(0, 0.1).fill(COLOURS.wallEdge)
  return addWalls(0, 0).fill(COLOURS.wall)
}
