import type { UpAxis } from '../base/spot.ts'
import { FLOOR_NAME } from '../mesh/areas.ts'
import type { Occluders } from '../mesh/sight/occluders.ts'
import { checkGeometry, type LevelGeometry } from './level-geometry.ts'

/** For a finished navmesh, which comes without its level's geometry. */
export interface OccluderOptions {
  /** The level's own triangles, which block sight. Without them, every edge of the mesh does. */
  occluders?: LevelGeometry
}

/** The triangles of a level that are not of a see-through area. */
export function occludersOf(level: LevelGeometry, up: UpAxis, seeThrough: readonly string[]): Occluders {
  checkGeometry(level ?? {})
  const { positions, indices, areas = [FLOOR_NAME], triangleAreas } = level
  const axes = up === 'y' ? [0, 1, -1] : [0, 0, 0]
  const isClear = areas.map((name) => seeThrough.includes(name))
  return {
    vertices: Float32Array.from(positions, (_, at) => positions[at + axes[at % 3]]),
    indices: Int32Array.from(indices).filter((_, at) => !isClear[triangleAreas?.[Math.floor(at / 3)] ?? 0]),
  }
}
