import { Spot } from '../../base/spot.ts'
import { WALL_NAME } from '../areas.ts'
import type { Ground } from '../ground.ts'
import { OPEN_SHEET } from '../sheets.ts'
import { FlatWalls } from './flat-walls.ts'
import { indexOccluders } from './occluders.ts'
import type { SightLine } from './sight-line.ts'

/** What blocks sight in a level, beside obstacles. */
export interface Scenery {
  /** `tiles` are a grid's, as they are now. */
  hides(line: SightLine, tiles: Uint8Array): boolean
}

/** A finished mesh does not say what lies beyond an edge, so each is taken for a wall. */
class MeshEdges implements Scenery {
  private readonly start = new Spot()
  private readonly end = new Spot()

  constructor(private readonly ground: Ground) {}

  hides({ from, to }: SightLine): boolean {
    const { start, end } = this
    return !(this.land(start.copy(from)) && this.land(end.copy(to)) && this.ground.surface.isStraightWalk(start, end))
  }

  private land(spot: Spot): boolean {
    return this.ground.locator.snap(spot, this.ground.snapRadius, OPEN_SHEET, undefined, Infinity)
  }
}

export function sceneryOf(ground: Ground): Scenery {
  const { level, occluders, seeThrough } = ground.blueprint
  if ('shapes' in level) return seeThrough?.includes(WALL_NAME) ? { hides: () => false } : new FlatWalls(level, ground)
  return occluders ? indexOccluders(occluders, ground) : new MeshEdges(ground)
}
