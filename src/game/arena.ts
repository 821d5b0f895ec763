import type { Vec3 } from 'hordetree'
import type { FloorPlan } from 'hordetree/navigation'
import type { Random } from './random.ts'

/** A rectangle on the ground, from its corner of least x and z. */
export type Wall = readonly [x: number, z: number, width: number, depth: number]

/** A square of ground from 0 to `size` along x and z. */
export interface Arena {
  size: number
  walls: readonly Wall[]
  /** Where the player begins. Only ground that can be reached from here is used. */
  start: Vec3
}

const SQUARE_METRES_PER_ENEMY = 20
const LEAST_SIZE = 40
const BLOCK = 20

/** What can stand on one block. Each keeps two metres from the block's edge, so the streets between stay open. */
const BUILDINGS: readonly (readonly Wall[])[] = [
  [],
  [[7, 7, 6, 6]],
  [
    [4, 4, 2, 2],
    [14, 4, 2, 2],
    [4, 14, 2, 2],
    [14, 14, 2, 2],
  ],
  [
    [3, 3, 13, 1.5],
    [3, 4.5, 1.5, 10],
  ],
  [[3, 9, 14, 1.5]],
  [
    [4, 5, 12, 1.5],
    [4, 13.5, 12, 1.5],
  ],
  [
    [3, 3, 14, 1.5],
    [3, 4.5, 1.5, 11],
    [15.5, 4.5, 1.5, 3.5],
    [15.5, 12, 1.5, 3.5],
    [3, 15.5, 5, 1.5],
    [12, 15.5, 5, 1.5],
  ],
  [
    [3, 4, 4, 7],
    [12, 11, 5, 4],
  ],
]

const quarterTurn = ([x, z, width, depth]: Wall): Wall => [BLOCK - z - depth, x, depth, width]

/** The arena grows with the horde, so that its density stays the same. */
export function generateArena(enemies: number, random: Random): Arena {
  const size = Math.max(LEAST_SIZE, Math.round(Math.sqrt(enemies * SQUARE_METRES_PER_ENEMY)))
  const blocks = Math.floor(size / BLOCK)
  const margin = Math.floor((size - blocks * BLOCK) / 2)
  const walls: Wall[] = []
  for (let block = 0; block < blocks * blocks; block++) {
    let building = BUILDINGS[Math.floor(random() * BUILDINGS.length)]
    for (let turns = Math.floor(random() * 4); turns > 0; turns--) building = building.map(quarterTurn)
    const [left, top] = [margin + (block % blocks) * BLOCK, margin + Math.floor(block / blocks) * BLOCK]
    walls.push(...building.map(([x, z, width, depth]): Wall => [left + x, top + z, width, depth]))
  }
  const crossroads = margin + Math.floor(blocks / 2) * BLOCK
  return { size, walls, start: { x: crossroads, y: 0, z: crossroads } }
}

export const floorPlanOf = ({ size, walls }: Pick<Arena, 'size' | 'walls'>): FloorPlan => ({
  floor: { x: 0, y: 0, width: size, height: size },
  walls: walls.map(([x, y, width, height]) => ({ x, y, width, height })),
})
