import { checkOptions, hypot } from '../../engine/base/index.ts'
import { Spot, type Point } from '../base/spot.ts'
import { NARROWEST_OPENING } from '../shapes/clearance.ts'
import type { Ground } from './ground.ts'
import type { Locator } from './locator.ts'
import type { Sheet } from './sheets.ts'

/** An off-mesh link between two points on the mesh, such as a jump, a ladder or a drop. */
export interface Link {
  from: Point
  to: Point
  /** Whether it leads only from `from` to `to`. False by default. */
  oneWay?: boolean
}

export interface LinkEnds {
  from: Spot
  to: Spot
  oneWay: boolean
}

/** Checks and converts a link from game code or a save. */
export function endsOf(link: Link, ground: Ground): LinkEnds {
  checkOptions('addLink', link, ['from', 'to', 'oneWay'])
  const { from, to, oneWay = false } = link
  return { from: ground.spotAt(from, 'A link\'s "from"'), to: ground.spotAt(to, 'A link\'s "to"'), oneWay }
}

/** One direction of a link, on one sheet. Its number is twice the link's id, and one more for the way back. */
export interface Crossing {
  number: number
  /** Its index in `Crossings.all`. */
  index: number
  from: Spot
  to: Spot
  length: number
}

export const NO_CROSSING = 0

export const linkIdOf = (crossing: number): number => crossing >> 1

/** The crossings that can be used now: those with room at both ends. */
export class Crossings {
  readonly all: Crossing[] = []
  /** By the polygon on which they end. */
  readonly into = new Map<number, Crossing[]>()
  /** By sheet and number. */
  private readonly bySheet: Map<number, Crossing>[] = []

  addSheet(sheet: Sheet, links: ReadonlyMap<number, LinkEnds>, locator: Locator, ground: Ground): void {
    const byNumber = (this.bySheet[sheet.index] = new Map())
    const add = (number: number, from: Spot, to: Spot): void => {
      const length = hypot(from.distanceTo(to), from.height - to.height)
      const crossing = { number, index: this.all.length, from, to, length }
      this.all.push(crossing)
      byNumber.set(number, crossing)
      this.into.set(to.polygon, [...(this.into.get(to.polygon) ?? []), crossing])
    }
    // A larger body takes off and lands further from the edge.
    const slack = Math.SQRT2 * (sheet.radius - ground.agentRadius) + NARROWEST_OPENING * ground.tolerance
    for (const [id, link] of links) {
      const [from, to] = [link.from, link.to].map((end) => new Spot().copy(end))
      const hasRoom = (end: Spot): boolean =>
        locator.snap(end, NARROWEST_OPENING * ground.tolerance) && locator.moveToSheet(end, slack, sheet.index)
      if (!hasRoom(from) || !hasRoom(to)) continue
      add(2 * id, from, to)
      if (!link.oneWay) add(2 * id + 1, to, from)
    }
  }

  find(number: number, sheet: number): Crossing | undefined {
    return this.bySheet[sheet].get(number)
  }
}
