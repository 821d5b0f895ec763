import type { Crowd } from './crowd.ts'
import { passKnock } from './knock-back.ts'
import {
  addToPairs,
  all,
  allBits,
  choose,
  dot,
  enlist,
  gather,
  greater,
  hasAny,
  isBelow,
  lesser,
  minus,
  over,
  plus,
  read,
  readInts,
  readRows,
  root,
  times,
  WIDTH,
  writeInts,
  writeRows,
} from './lanes.ts'
import { max, min, oneIf, type Int } from './numbers.ts'
import { TOUCH_BITS } from './right-of-way.ts'
import { activate, endOfIds } from './rolls.ts'
import { BLOCK, Body, Contact, Count, Measure, Party, Touch, Work } from './rows.ts'
import { Stance } from './stance.ts'

const PASSES: Int = 3
/** Several contacts that push one way would overshoot, so their sum is divided by this share of their number. */
const DAMPING = 0.7
/**
 * A push never makes a navigator faster than this many times its own speed, or the highest speed among the bodies that
 * touch it.
 */
const TOP_SPEED = 1.02
/** In radii a second: how fast overlapping bodies separate when neither is walking. */
const PARTING_LOOSE = 3.5
const PARTING_ONE_SIDED: number = 30

const TOUCHES: Int = (1 << TOUCH_BITS) - 1

/**
 * Gives each navigator that has a contact a row in `parties`, and replaces its id in the contacts with that row.
 * Returns the number of rows.
 */
function enterParties(crowd: Crowd, contacts: Int): Int {
  let count = 0
  for (let contact = 0; contact < contacts; contact++) {
    const flags = crowd.flags[contact]
    if (flags & Contact.Reels) passKnock(crowd, contact, crowd.first[contact], crowd.second[contact])
    for (let side = 0; side < 2; side++) {
      const ids = side === 0 ? crowd.first : crowd.second
      const eid = ids[contact]
      const known = crowd.partyOf[eid]
      // Without a branch, so that the processor need not wait for `known` to be fetched.
      const isNew = oneIf(known === 0)
      const party = known + ((count + 1) & -isNew)
      crowd.partyIds[count] = eid
      crowd.partyOf[eid] = party
      crowd.touch[eid] |= (flags >> (side * TOUCH_BITS)) & TOUCHES
      ids[contact] = party - 1
      count += isNew
    }
  }
  // The last group of SIMD lanes reads past the end, so point it at a spare row.
  writeInts(crowd.first, contacts, allBits(count))
  writeInts(crowd.second, contacts, allBits(count))
  writeInts(crowd.partyIds, count, allBits(0))
  return count
}

function fillParties(crowd: Crowd, count: Int): void {
  const parties = crowd.parties
  const dt = all(crowd.measures[Measure.Dt])
  for (let party = 0; party < count; party++)
    parties[party * Party.Size + Party.Reach] = crowd.speed[crowd.partyIds[party]]
  for (let party = 0; party < count; party += WIDTH) {
    const stepU = gather(crowd.bodies, crowd.partyIds, party, Body.StepU)
    const stepV = gather(crowd.bodies, crowd.partyIds, party, Body.StepV)
    const loose = times(all(PARTING_LOOSE), gather(crowd.bodies, crowd.partyIds, party, Body.Radius))
    const reach = times(greater(loose, readRows(parties, party, Party.Reach)), dt)
    writeRows(parties, party, Party.StepU, stepU, stepV, root(dot(stepU, stepV, stepU, stepV)), reach)
    writeRows(parties, party, Party.PushU, all(0), all(0), all(0), all(0))
  }
}

/**
 * Lets a body be pushed as fast as those touching it intend to move. Being pushed does not count, so speed cannot build
 * up along a chain.
 */
function shareReach(crowd: Crowd, contacts: Int): void {
  const parties = crowd.parties
  for (let contact = 0; contact < contacts; contact++) {
    const a = crowd.first[contact] * Party.Size
    const b = crowd.second[contact] * Party.Size
    const longest = max(parties[a + Party.Meant], parties[b + Party.Meant]) * (1 / TOP_SPEED)
    parties[a + Party.Reach] = max(parties[a + Party.Reach], longest)
    parties[b + Party.Reach] = max(parties[b + Party.Reach], longest)
  }
}

/** Each contact reads only the steps of the previous pass, as in a Jacobi solver. */
function sumPushes(crowd: Crowd, contacts: Int): void {
  const parties = crowd.parties
  for (let at = 0; at < contacts; at += WIDTH) {
    const closingU = minus(
      gather(parties, crowd.first, at, Party.StepU),
      gather(parties, crowd.second, at, Party.StepU),
    )
    const closingV = minus(
      gather(parties, crowd.first, at, Party.StepV),
      gather(parties, crowd.second, at, Party.StepV),
    )
    const normalU = read(crowd.normalU, at)
    const normalV = read(crowd.normalV, at)
    const short = minus(dot(closingU, closingV, normalU, normalV), read(crowd.slack, at))
    const isShort = isBelow(all(0), short)
    const share = read(crowd.share, at)
    const ofA = choose(isShort, share, all(0))
    const ofB = choose(isShort, minus(all(1), share), all(0))
    const pushU = choose(isShort, times(normalU, short), all(0))
    const pushV = choose(isShort, times(normalV, short), all(0))
    addToPairs(parties, crowd.first, crowd.second, at, Party.PushU, pushU, pushV, ofA, ofB)
  }
}

function applyPushes(crowd: Crowd, count: Int): void {
  const parties = crowd.parties
  for (let party = 0; party < count; party += WIDTH) {
    const pushes = readRows(parties, party, Party.Pushes)
    const scale = over(all(1), greater(all(1), times(pushes, all(DAMPING))))
    const stepU = plus(readRows(parties, party, Party.StepU), times(readRows(parties, party, Party.PushU), scale))
    const stepV = plus(readRows(parties, party, Party.StepV), times(readRows(parties, party, Party.PushV), scale))
    const meant = readRows(parties, party, Party.Meant)
    const reach = readRows(parties, party, Party.Reach)
    const wasPushed = plus(readRows(parties, party, Party.WasPushed), pushes)
    const limit = lesser(all(1), over(times(all(TOP_SPEED), reach), root(dot(stepU, stepV, stepU, stepV))))
    writeRows(parties, party, Party.StepU, times(stepU, limit), times(stepV, limit), meant, reach)
    writeRows(parties, party, Party.PushU, all(0), all(0), all(0), wasPushed)
  }
}

/**
 * Resolves a one-sided contact. This runs last, so that a crowd cannot press a navigator into a body that it cannot
 * push.
 */
function enforce(crowd: Crowd, contact: Int): void {
  const parties = crowd.parties
  const a = crowd.first[contact] * Party.Size
  const b = crowd.second[contact] * Party.Size
  const normalU = crowd.normalU[contact]
  const normalV = crowd.normalV[contact]
  const short =
    (parties[a + Party.StepU] - parties[b + Party.StepU]) * normalU +
    (parties[a + Party.StepV] - parties[b + Party.StepV]) * normalV -
    crowd.slack[contact]
  if (!(short > 0)) return
  const moved = crowd.share[contact] === 1 ? a : b
  const size = crowd.radius[crowd.partyIds[(moved / Party.Size) | 0]]
  const most = 2 * parties[a + b - moved + Party.Meant] + PARTING_ONE_SIDED * size * crowd.measures[Measure.Dt]
  const push = min(short, most) * (moved === a ? -1 : 1)
  parties[moved + Party.StepU] += normalU * push
  parties[moved + Party.StepV] += normalV * push
  parties[moved + Party.WasPushed] = 1
}

/** Changes the steps in `parties` so that the bodies of each contact stay apart. */
export function solveContacts(crowd: Crowd): void {
  const contacts = crowd.counts[Count.Contacts]
  const parties = enterParties(crowd, contacts)
  fillParties(crowd, parties)
  shareReach(crowd, contacts)
  for (let pass = 0; pass < PASSES; pass++) {
    sumPushes(crowd, contacts)
    applyPushes(crowd, parties)
  }
  for (let contact = 0; contact < contacts; contact++)
    if (crowd.flags[contact] & Contact.OneSided) enforce(crowd, contact)
}

function takeResult(crowd: Crowd, eid: Int): void {
  const parties = crowd.parties
  const party = (crowd.partyOf[eid] - 1) * Party.Size
  const hasStepped = crowd.work[eid] === Work.None
  crowd.partyOf[eid] = 0
  if (parties[party + Party.WasPushed] === 0) {
    if (hasStepped) crowd.touch[eid] = 0
    return
  }
  if (hasStepped) activate(crowd, eid)
  crowd.bodies[eid * Body.Size + Body.StepU] = parties[party + Party.StepU]
  crowd.bodies[eid * Body.Size + Body.StepV] = parties[party + Party.StepV]
  crowd.touch[eid] |= Touch.Moved
  crowd.stance[eid] |= Stance.Crowded
}

/** Gives the pushed navigators of a block their new steps. */
export function takeResults(crowd: Crowd, block: Int): void {
  let count = 0
  for (let eid = block * BLOCK, end = endOfIds(crowd, block); eid < end; eid += WIDTH)
    count = enlist(crowd.found, count, eid, hasAny(readInts(crowd.partyOf, eid), -1))
  for (let at = 0; at < count; at++) takeResult(crowd, crowd.found[at])
}
