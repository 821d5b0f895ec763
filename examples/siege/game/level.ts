import { navMeshFromGrid, readTiled, type NavMesh, type Point } from 'hordetree/navigation'
import { UNITS } from './world.ts'

export interface MapObject extends Point {
  type: string
  width: number
  height: number
}

/** As much of a Tiled map as the game reads for itself. */
export interface TiledMap {
  width: number
  height: number
  tilewidth: number
  layers: { name: string; data?: number[]; objects?: MapObject[] }[]
}

export const createNavMesh = (map: TiledMap): NavMesh =>
  navMeshFromGrid(readTiled(map), {
    agentRadii: [UNITS.footman.radius, UNITS.brute.radius],
    costs: { mud: 1.5, water: Infinity },
    speeds: { mud: 0.55 },
  })

export const objectsOf = (map: TiledMap, layer: string): MapObject[] =>
  map.layers.find(({ name }) => name === layer)?.objects ?? []

export const middleOf = ({ x, y, width, height }: MapObject): Point => ({ x: x + width / 2, y: y + height / 2 })

/** The middles of the squares that fill a rectangle. */
export function fill({ x, y, width, height }: MapObject, side: number): Point[] {
  const points = []
  for (let across = side / 2; across < width; across += side)
    for (let down = side / 2; down < height; down += side) points.push({ x: x + across, y: y + down })
  return points
}
