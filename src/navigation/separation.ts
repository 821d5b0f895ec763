import type { SpotColumns } from './spot.ts'

/** In a crush an agent looks at only this many others, which keeps a frame's cost linear. */
const MOST_LOOKS = 24
/** A follower that overlaps the one ahead by a quarter stands and waits. */
const QUEUEING = 4
const MOST_HINDRANCE = { behindWalker: 0.9, behindIdler: 0.5 }
/** The share of an overlap that one who stands undoes for one who walks. */
const IDLER_SHARE = 0.75

export interface Bodies {
  position: SpotColumns
  radius: Float32Array
  isPushable: Uint8Array
  /** Of length 1, or 0 for one who stands. */
  directionU: Float32Array
  directionV: Float32Array
}

/**
 * Works out how overlapping agents push each other apart, through a grid that wraps around and so fits any level.
 * A walker is held back only by one whom it follows, or who cannot be pushed. So a queue does not squeeze its front,
 * and the front of a queue always gets through, even against another in a doorway.
 */
export class Separation {
  /** The three arrays below hold for those who are touched. Whoever reads them clears this. */
  readonly isTouched: Uint8Array
  /** The move that would undo the agent's share of its overlaps. */
  readonly pushU: Float32Array
  readonly pushV: Float32Array
  /** The share of its speed that it gives up. */
  readonly hindrance: Float32Array
  private readonly firstInCell: Int32Array
  private readonly nextInCell: Int32Array
  private readonly large: Int32Array
  private sideBits = 0
  private cellsPerMetre = NaN
  /** The widest radius in the grid, once those who are being entered are in. */
  private widest = NaN
  /** The unit vector from the pusher to the pushed, how deep they overlap, and that as a share of their radii. */
  private readonly contact = { normalU: NaN, normalV: NaN, depth: NaN, tightness: NaN }

  constructor(
    private readonly bodies: Bodies,
    private readonly storeyHeight: number,
  ) {
    const capacity = bodies.radius.length
    this.isTouched = new Uint8Array(capacity)
    this.pushU = new Float32Array(capacity)
    this.pushV = new Float32Array(capacity)
    this.hindrance = new Float32Array(capacity)
    this.firstInCell = new Int32Array(4 ** sideBitsFor(capacity))
    this.nextInCell = new Int32Array(capacity)
    this.large = new Int32Array(capacity)
  }

  run(agents: ArrayLike<number>): void {
    const { radius } = this.bodies
    let sum = 0
    let solid = 0
    for (let index = 0; index < agents.length; index++) {
      sum += radius[agents[index]]
      if (radius[agents[index]] > 0) solid++
    }
    if (solid === 0) return
    // Cells fit the ordinary agent. The few who are larger go in last, so that only they have to look further.
    this.widest = (1.2 * sum) / solid
    this.cellsPerMetre = 1 / (4 * this.widest)
    this.sideBits = sideBitsFor(agents.length)
    this.firstInCell.fill(-1, 0, 4 ** this.sideBits)
    const largeCount = this.enterOrdinary(agents)
    for (let index = 0; index < largeCount; index++) this.enterLarge(this.large[index])
  }

  /** Each meets those who are in the grid already, so each pair meets once. Returns how many it left for later. */
  private enterOrdinary(agents: ArrayLike<number>): number {
    const { firstInCell, nextInCell, sideBits, cellsPerMetre, widest, large } = this
    const { radius } = this.bodies
    const { u, v } = this.bodies.position
    const mask = (1 << sideBits) - 1
    let largeCount = 0
    for (let index = 0; index < agents.length; index++) {
      const eid = agents[index]
      if (radius[eid] > widest) large[largeCount++] = eid
      if (radius[eid] > widest || radius[eid] === 0) continue
      // In half cells. All who can touch it are in its own cell and the three around the nearest corner of that.
      const halfU = Math.floor(u[eid] * cellsPerMetre * 2) | 0
      const halfV = Math.floor(v[eid] * cellsPerMetre * 2) | 0
      const column = (halfU >> 1) & mask
      const row = ((halfV >> 1) & mask) << sideBits
      const otherColumn = ((halfU >> 1) + (halfU & 1) * 2 - 1) & mask
      const otherRow = (((halfV >> 1) + (halfV & 1) * 2 - 1) & mask) << sideBits
      const own = firstInCell[row + column]
      const beside = firstInCell[row + otherColumn]
      const above = firstInCell[otherRow + column]
      const across = firstInCell[otherRow + otherColumn]
      if ((own & beside & above & across) !== -1) {
        let looks = MOST_LOOKS
        if (own >= 0) looks = this.meetAll(eid, own, looks)
        if (beside >= 0) looks = this.meetAll(eid, beside, looks)
        if (above >= 0) looks = this.meetAll(eid, above, looks)
        if (across >= 0) this.meetAll(eid, across, looks)
      }
      nextInCell[eid] = own
      firstInCell[row + column] = eid
    }
    return largeCount
  }

  private enterLarge(eid: number): void {
    const { firstInCell, sideBits, cellsPerMetre } = this
    const { position, radius } = this.bodies
    const mask = (1 << sideBits) - 1
    const u = position.u[eid] * cellsPerMetre
    const v = position.v[eid] * cellsPerMetre
    const reach = Math.min((mask - 1) / 2, (radius[eid] + this.widest) * cellsPerMetre)
    if (!(Math.abs(u) + Math.abs(v) < 2 ** 30)) return
    for (let row = Math.floor(v - reach); row <= v + reach; row++) {
      for (let column = Math.floor(u - reach); column <= u + reach; column++)
        this.meetAll(eid, firstInCell[((row & mask) << sideBits) + (column & mask)], MOST_LOOKS)
    }
    const cell = ((Math.floor(v) & mask) << sideBits) + (Math.floor(u) & mask)
    this.nextInCell[eid] = firstInCell[cell]
    firstInCell[cell] = eid
    this.widest = Math.max(this.widest, radius[eid])
  }

  /** Returns the looks that are left. */
  private meetAll(eid: number, first: number, looks: number): number {
    const { radius } = this.bodies
    const { u, v } = this.bodies.position
    for (let other = first; other >= 0 && looks > 0; other = this.nextInCell[other], looks--) {
      const apart = radius[eid] + radius[other]
      if ((u[eid] - u[other]) ** 2 + (v[eid] - v[other]) ** 2 < apart * apart) this.meet(eid, other)
    }
    return looks
  }

  private meet(eid: number, other: number): void {
    const { contact } = this
    const { radius } = this.bodies
    const { u, v, height } = this.bodies.position
    if (Math.abs(height[eid] - height[other]) > this.storeyHeight) return
    const distance = Math.sqrt((u[eid] - u[other]) ** 2 + (v[eid] - v[other]) ** 2)
    // Agents on the very same point part in directions that their ids decide.
    contact.normalU = distance > 0 ? (u[eid] - u[other]) / distance : Math.cos(eid + other)
    contact.normalV = distance > 0 ? (v[eid] - v[other]) / distance : Math.sin(eid + other)
    contact.depth = radius[eid] + radius[other] - distance
    contact.tightness = contact.depth / (radius[eid] + radius[other])
    this.push(eid, other)
    contact.normalU = -contact.normalU
    contact.normalV = -contact.normalV
    this.push(other, eid)
  }

  private push(eid: number, pusher: number): void {
    const { isPushable, directionU, directionV } = this.bodies
    if (!isPushable[eid]) return
    if (!this.isTouched[eid]) this.pushU[eid] = this.pushV[eid] = this.hindrance[eid] = 0
    this.isTouched[eid] = 1
    const { normalU, normalV, depth, tightness } = this.contact
    const du = directionU[eid]
    const dv = directionV[eid]
    const pusherU = directionU[pusher]
    const pusherV = directionV[pusher]
    const walks = du !== 0 || dv !== 0
    const pusherWalks = pusherU !== 0 || pusherV !== 0
    const share = !isPushable[pusher] ? 1 : walks === pusherWalks ? 0.5 : walks ? 1 - IDLER_SHARE : IDLER_SHARE
    const headOn = -(du * normalU + dv * normalV)
    let away = 1
    let aside = 0
    if (headOn > 0) {
      // Measured along both directions at once, so that two never wait for each other.
      const follows = du * pusherU + dv * pusherV > 0 && pusherU * normalU + pusherV * normalV < headOn
      const most = follows ? MOST_HINDRANCE.behindWalker : pusherWalks ? 0 : MOST_HINDRANCE.behindIdler
      this.hindrance[eid] = Math.max(this.hindrance[eid], Math.min(most, QUEUEING * tightness * headOn))
      if (!follows) aside = du * normalV - dv * normalU > 0 ? 1 : -1
      if (!follows && isPushable[pusher]) away = 0
    }
    this.pushU[eid] += (normalU * away - dv * aside) * depth * share
    this.pushV[eid] += (normalV * away + du * aside) * depth * share
  }
}

/** At least four cells for each agent, so that few who are far apart share one. */
const sideBitsFor = (agents: number): number => Math.max(4, Math.ceil(Math.log2(agents * 4) / 2))
