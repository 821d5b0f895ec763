import { cos, sin } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import type { NavigationStore } from './store.ts'

/** In radii. A corner with less floor than this on its outer side counts as a doorway. */
const OPEN_WIDTH = 6
/** The rays that measure that width, in degrees from straight out. */
const FAN = [0, 20, -20, 40, -40].map((degrees) => (degrees * Math.PI) / 180)
const [COSINES, SINES] = [cos, sin].map((of) => Float64Array.from(FAN, of))

/**
 * Returns a function that notes in a navigator's stance which side of its next corner, if any, has room for many
 * navigators abreast.
 */
export function createCornerCheck(store: NavigationStore): (eid: number) => void {
  const { stance, radius, placed } = store
  const { corners, crossing, next } = store.paths
  const { surface, locator } = store.navMesh
  const [corner, end] = [new Spot(), new Spot()]

  function measure(eid: number): number {
    const at = eid * MOST_CORNERS + next[eid]
    if (crossing[at + 1] !== NO_CROSSING || !locator.snap(corners.load(at, corner), 0)) return 0
    // Use the path's own segments, since a navigator that has swung wide approaches the corner from another side.
    const inU = corner.u - (next[eid] > 0 ? corners.u[at - 1] : placed.u[eid])
    const inV = corner.v - (next[eid] > 0 ? corners.v[at - 1] : placed.v[eid])
    const onU = corners.u[at + 1] - corner.u
    const onV = corners.v[at + 1] - corner.v
    const ratio = Math.sqrt((inU * inU + inV * inV) / (onU * onU + onV * onV + 1e-30))
    const side = inU * onV > inV * onU ? -1 : 1
    const midU = inU + onU * ratio
    const midV = inV + onV * ratio
    const scale = (side * OPEN_WIDTH * radius[eid]) / (Math.sqrt(midU * midU + midV * midV) + 1e-30)
    for (let line = 0; line < FAN.length; line++) {
      end.u = corner.u + (midU * SINES[line] - midV * COSINES[line]) * COSINES[line] * scale
      end.v = corner.v + (midV * SINES[line] + midU * COSINES[line]) * COSINES[line] * scale
      if (surface.trace(corner, end) === NO_POLYGON) return 0
    }
    return side > 0 ? Stance.OpenOnLeft : Stance.OpenOnRight
  }

  return (eid) => {
    stance[eid] |= Stance.KnowsCorner | measure(eid)
  }
}
