import type { Crowd } from './crowd.ts'
import {
  all,
  allBits,
  and,
  andNot,
  choose,
  dot,
  enlist,
  hasAny,
  isBelow,
  isBelowBits,
  lesser,
  mayBe,
  minus,
  or,
  over,
  plus,
  plusBits,
  read,
  readBytes,
  readInts,
  root,
  shiftLeft,
  times,
  WIDTH,
  write,
  writeBytes,
  writeRows,
} from './lanes.ts'
import type { Int } from './numbers.ts'
import { endOfIds, setEnd } from './rolls.ts'
import { BLOCK, Body, Count, Measure, REVIEW_PERIOD, Tally, Work } from './rows.ts'
import { Stance } from './stance.ts'
import { AGILITY } from './steering.ts'
import { turn } from './turning.ts'

/** Fills `bodies`, and moves the coasting navigators that are clear of others. */
function move(crowd: Crowd, first: Int, end: Int): void {
  const dt = all(crowd.measures[Measure.Dt])
  const agility = all(AGILITY * crowd.measures[Measure.Dt])
  const toll = all(crowd.measures[Measure.Toll])
  const fromFrames = allBits(-crowd.counts[Count.Frames])
  for (let eid = first; eid < end; eid += WIDTH) {
    const isMember = hasAny(readBytes(crowd.work, eid), Work.All)
    const pace = read(crowd.speed, eid)
    const cleared = read(crowd.coast, eid)
    const left = minus(minus(cleared, times(pace, dt)), toll)
    const awaitsReview = hasAny(plusBits(readBytes(crowd.quirk, eid), fromFrames), REVIEW_PERIOD - 1)
    const isReviewed = andNot(hasAny(readBytes(crowd.isDoubtful, eid), 1), awaitsReview)
    const coasts = andNot(and(isMember, isBelow(all(0), left)), isReviewed)
    const isCrowded = hasAny(readInts(crowd.stance, eid), Stance.Crowded)
    const isClear = andNot(coasts, isCrowded)
    writeBytes(crowd.work, eid, plusBits(and(isMember, allBits(Work.All)), plusBits(coasts, isClear)))
    write(crowd.coast, eid, choose(isClear, left, cleared))

    const velocityU = read(crowd.wantedU, eid)
    const velocityV = read(crowd.wantedV, eid)
    let nextU = velocityU
    let nextV = velocityV
    if (mayBe(isCrowded)) {
      // In a crowd, a navigator's velocity eases towards the one that its last look chose.
      const changeU = minus(plus(times(read(crowd.directionU, eid), pace), read(crowd.sidestepU, eid)), velocityU)
      const changeV = minus(plus(times(read(crowd.directionV, eid), pace), read(crowd.sidestepV, eid)), velocityV)
      const change = plus(root(dot(changeU, changeV, changeU, changeV)), all(1e-20))
      const share = lesser(all(1), over(times(agility, pace), change))
      nextU = choose(isCrowded, plus(velocityU, times(changeU, share)), velocityU)
      nextV = choose(isCrowded, plus(velocityV, times(changeV, share)), velocityV)
    }
    const stepU = times(nextU, dt)
    const stepV = times(nextV, dt)

    const u = read(crowd.placedU, eid)
    const v = read(crowd.placedV, eid)
    const radius = choose(isMember, read(crowd.radius, eid), all(0))
    writeRows(crowd.bodies, eid, Body.U, u, v, read(crowd.placedHeight, eid), radius)
    writeRows(crowd.bodies, eid, Body.VelocityU, velocityU, velocityV, stepU, stepV)
    write(crowd.placedU, eid, choose(isClear, plus(u, stepU), u))
    write(crowd.placedV, eid, choose(isClear, plus(v, stepV), v))
  }
}

/**
 * Fills the block's lists of active, jostling and looking navigators. Coasting navigators that must still turn go in
 * `found`, and their number is returned.
 */
function callRolls(crowd: Crowd, block: Int, first: Int, end: Int): Int {
  const fromFirstQuirk = allBits(-crowd.counts[Count.FirstQuirk])
  const quirksDue = allBits(crowd.counts[Count.QuirksDue])
  let active = first
  let jostling = first
  let lookers = first
  let turners = 0
  for (let eid = first; eid < end; eid += WIDTH) {
    const work = readBytes(crowd.work, eid)
    const flags = readInts(crowd.stance, eid)
    const isActive = isBelowBits(allBits(Work.Contacts), work)
    const coasts = andNot(hasAny(work, Work.All), isActive)
    // Strolling navigators look once in two rounds. The lowest bit of the quirk says in which.
    const rounds = or(allBits(0xff), and(hasAny(flags, Stance.Strolls), allBits(0x100)))
    const quirk = readBytes(crowd.quirk, eid)
    const isDue = isBelowBits(and(plusBits(or(quirk, shiftLeft(quirk, 8)), fromFirstQuirk), rounds), quirksDue)
    active = enlist(crowd.active, active, eid, isActive)
    jostling = enlist(crowd.jostling, jostling, eid, and(coasts, hasAny(flags, Stance.Crowded)))
    lookers = enlist(crowd.lookers, lookers, eid, and(coasts, isDue))
    turners = enlist(crowd.found, turners, eid, and(coasts, hasAny(flags, Stance.Turns)))
  }
  setEnd(crowd, block, Tally.Active, active)
  setEnd(crowd, block, Tally.Jostling, jostling)
  setEnd(crowd, block, Tally.Lookers, lookers)
  return turners
}

/**
 * The first stage of a step, and the only one that visits all navigators. Most coast: with no edge, corner or goal in
 * reach, they need not check the mesh. If no other navigator is near either, this is their whole step.
 */
export function coastBlock(crowd: Crowd, block: Int): void {
  const first = block * BLOCK
  const end = endOfIds(crowd, block)
  move(crowd, first, end)
  const turners = callRolls(crowd, block, first, end)
  for (let at = 0; at < turners; at++) {
    const eid = crowd.found[at]
    turn(crowd, eid)
    if (crowd.heading[eid] === crowd.bearing[eid]) crowd.stance[eid] &= ~Stance.Turns
  }
}
