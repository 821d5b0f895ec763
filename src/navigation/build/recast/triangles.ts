import type { Box } from '../../shapes/box.ts'
import { FLOOR_NAME, listAreas, WALL_NAME } from '../../mesh/areas.ts'
import type { LevelGeometry } from '../level-geometry.ts'

/** 45 degrees, and what rounding may add to a ramp of just that. */
const STEEPEST_SQUARED = 1.002

/** The kinds of triangle, as a surface to stand on. Of two in one plane, the later kind wins. */
export const NO_TOP = 0
export const STEEP = 1
export const PLAIN_FLOOR = 2
export const NAMED_FLOOR = 3
export const SOLID = 4

/** A level's triangles, with the plane of each that faces up. */
export class Triangles {
  readonly count: number
  /** Nine for each: `u`, height and `v` of its corners, which is Recast's order. */
  readonly numbers: Float64Array
  readonly kind: Uint8Array
  /** As `listAreas` gives them. */
  readonly areas: string[]
  /** An index into `areas`. */
  readonly area: Uint8Array
  readonly slopeU: Float64Array
  readonly slopeV: Float64Array

  /** `y` must be up. */
  constructor({ positions, indices, areas: names = [FLOOR_NAME], triangleAreas }: LevelGeometry) {
    const count = (this.count = indices.length / 3)
    const numbers = (this.numbers = new Float64Array(9 * count))
    for (let at = 0; at < numbers.length; at++) numbers[at] = positions[3 * indices[Math.floor(at / 3)] + (at % 3)]
    const areas = (this.areas = listAreas(names))
    const indexOfName = names.map((name) => areas.indexOf(name))
    this.area = new Uint8Array(count).map((_, triangle) => indexOfName[triangleAreas?.[triangle] ?? 0])
    this.kind = new Uint8Array(count)
    this.slopeU = new Float64Array(count)
    this.slopeV = new Float64Array(count)
    for (let triangle = 0; triangle < count; triangle++) {
      const at = 9 * triangle
      const [bu, bh, bv, cu, ch, cv] = [3, 4, 5, 6, 7, 8].map((each) => numbers[at + each] - numbers[at + (each % 3)])
      const upward = bv * cu - bu * cv
      if (!(upward > 0)) continue
      const slopeU = (this.slopeU[triangle] = (bv * ch - bh * cv) / upward)
      const slopeV = (this.slopeV[triangle] = (bh * cu - bu * ch) / upward)
      const name = areas[this.area[triangle]]
      if (slopeU * slopeU + slopeV * slopeV > STEEPEST_SQUARED) this.kind[triangle] = STEEP
      else this.kind[triangle] = name === WALL_NAME ? SOLID : name === FLOOR_NAME ? PLAIN_FLOOR : NAMED_FLOOR
    }
  }

  isFloor(triangle: number): boolean {
    return this.kind[triangle] === PLAIN_FLOOR || this.kind[triangle] === NAMED_FLOOR
  }

  /** Along an axis: 0 for `u`, 1 for height and 2 for `v`. */
  least(triangle: number, axis: number): number {
    const at = 9 * triangle + axis
    return Math.min(this.numbers[at], this.numbers[at + 3], this.numbers[at + 6])
  }

  most(triangle: number, axis: number): number {
    const at = 9 * triangle + axis
    return Math.max(this.numbers[at], this.numbers[at + 3], this.numbers[at + 6])
  }

  /** The height of a triangle's plane at a point. */
  heightAt(triangle: number, u: number, v: number): number {
    const { numbers, slopeU, slopeV } = this
    const at = 9 * triangle
    return numbers[at + 1] + slopeU[triangle] * (u - numbers[at]) + slopeV[triangle] * (v - numbers[at + 2])
  }

  /** The triangles of `list` whose bounds reach into the box. */
  within(list: readonly number[], { leastU, leastV, mostU, mostV }: Box): number[] {
    return list.filter(
      (each) =>
        this.least(each, 0) <= mostU &&
        this.most(each, 0) >= leastU &&
        this.least(each, 2) <= mostV &&
        this.most(each, 2) >= leastV,
    )
  }

  boxOf(list: readonly number[]): Box {
    const least = (axis: number): number => list.reduce((sofar, at) => Math.min(sofar, this.least(at, axis)), Infinity)
    const most = (axis: number): number => list.reduce((sofar, at) => Math.max(sofar, this.most(at, axis)), -Infinity)
    return { leastU: least(0), leastV: least(2), mostU: most(0), mostV: most(2) }
  }
}
