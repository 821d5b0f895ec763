import { checkOptions } from '../../engine/format/options.ts'
import type { Vec3 } from '../../engine/index.ts'
import { hypot } from '../../engine/portable-math.ts'
import { Spot, type UpAxis } from '../base/spot.ts'
import type { Locator } from './locator.ts'

/** A way off the mesh between two points on it: a jump, a ladder, a drop. */
export interface Link {
  from: Vec3
  to: Vec3
  /** False by default. */
  oneWay?: boolean
}

export interface LinkEnds {
  from: Spot
  to: Spot
  oneWay: boolean
}

/** Checks and converts a link from game code or a save. */
export function endsOf(link: Link, up: UpAxis): LinkEnds {
  checkOptions('addLink', link, ['from', 'to', 'oneWay'])
  const { from, to, oneWay = false } = link
  return { from: Spot.at(from, up, 'A link\'s "from"'), to: Spot.at(to, up, 'A link\'s "to"'), oneWay }
}

/** One direction of a link. Its number is twice the link's id, and one more for the way back. */
interface Crossing {
  number: number
  from: Spot
  to: Spot
  length: number
}

export const NO_CROSSING = 0

export const linkIdOf = (crossing: number): number => crossing >> 1

/** The crossings that can be used now: those with neither end under an obstacle. */
export class Crossings {
  readonly byNumber = new Map<number, Crossing>()
  /** By the polygon on which they end. */
  readonly into = new Map<number, Crossing[]>()

  constructor(links: ReadonlyMap<number, LinkEnds>, locator: Locator, tolerance: number) {
    for (const [id, link] of links) {
      const [from, to] = [link.from, link.to].map((end) => new Spot().copy(end))
      if (!locator.snap(from, tolerance) || !locator.snap(to, tolerance)) continue
      const length = hypot(from.distanceTo(to), from.height - to.height)
      this.add({ number: 2 * id, from, to, length })
      if (!link.oneWay) this.add({ number: 2 * id + 1, from: to, to: from, length })
    }
  }

  private add(crossing: Crossing): void {
    this.byNumber.set(crossing.number, crossing)
    this.into.set(crossing.to.polygon, [...(this.into.get(crossing.to.polygon) ?? []), crossing])
  }
}
