// Finds the pairs of bodies that would touch in this step. Most come from neighbour lists, and the rest from the grid.
import type { Crowd } from './crowd.ts'
import { fetchForContacts } from './fetching.ts'
import { findBodies } from './grid-queries.ts'
import { canMeet } from './kinship.ts'
import { allBits, countOfEight, isAmongEight, readInts, WIDTH, writeInts } from './lanes.ts'
import { max, min, moveFloats, moveInts, oneIf, peek, type Int, type Ints } from './numbers.ts'
import { divide } from './right-of-way.ts'
import { endOf, enrol, setEnd } from './rolls.ts'
import { BLOCK, Body, Contact, Count, MOST_NEIGHBOURS, SPARE_CONTACTS, Tally, Trait, Work } from './rows.ts'
import { siftTouches, SKIN } from './sieves.ts'
import { Stance } from './stance.ts'

/** In radii: how far bodies may have moved since the grid was sorted. */
const GRID_SLACK = 0.75
/**
 * In a pile-up, at most this many bodies push one navigator in a step. Bodies of half its radius or less do not count.
 */
const MOST_CONTACTS: Int = 12

const LISTS: Int = Stance.Crowded | Stance.HasList | Stance.Walks
const USES_LIST: Int = LISTS | Stance.HasNeighbours

/** The normal is taken at the moment of first touch, so that no body tunnels through another. */
function addContact(crowd: Crowd, contact: Int, eid: Int, other: Int): void {
  const bodies = crowd.bodies
  const own = eid * Body.Size
  const body = other * Body.Size
  const du = bodies[body + Body.U] - bodies[own + Body.U]
  const dv = bodies[body + Body.V] - bodies[own + Body.V]
  const closingU = bodies[own + Body.StepU] - bodies[body + Body.StepU]
  const closingV = bodies[own + Body.StepV] - bodies[body + Body.StepV]
  const apart = bodies[own + Body.Radius] + bodies[body + Body.Radius]
  const beyond = du * du + dv * dv - apart * apart
  const along = du * closingU + dv * closingV
  const squared = closingU * closingU + closingV * closingV
  const hits = squared > beyond / 4 && beyond > 0 && along > 0
  let when: number = 0
  if (hits) when = min(1, (along - Math.sqrt(max(0, along * along - squared * beyond))) / squared)
  let partingU = du - closingU * when
  let partingV = dv - closingV * when
  if (partingU === 0 && partingV === 0) {
    // Bodies on exactly the same point separate as if each had a tiny offset, which its id decides.
    const ownId = (eid + crowd.counts[Count.Frames]) & 0xffff
    const otherId = (other + crowd.counts[Count.Frames]) & 0xffff
    partingU = ((otherId * 157) % 251) - ((ownId * 157) % 251) + (other > eid ? 0.5 : -0.5)
    partingV = ((otherId * 97) % 241) - ((ownId * 97) % 241)
  }
  const perLength = 1 / Math.sqrt(partingU * partingU + partingV * partingV)
  crowd.normalU[contact] = partingU * perLength
  crowd.normalV[contact] = partingV * perLength
  crowd.slack[contact] = (du * partingU + dv * partingV) * perLength - apart
  const flags = divide(crowd, contact, eid, other) | (hits && beyond > apart * apart ? Contact.Distant : 0)
  crowd.first[contact] = eid
  crowd.second[contact] = other
  crowd.flags[contact] = flags
}

/** Whether `eid` will find `other` in its neighbour list, given that they touch. */
function lists(crowd: Crowd, eid: Int, other: Int): boolean {
  return (
    (crowd.stance[eid] & USES_LIST) === USES_LIST &&
    crowd.work[eid] > Work.None &&
    isAmongEight(crowd.neighbours, eid * MOST_NEIGHBOURS, other)
  )
}

/**
 * Appends to `found` the neighbour lists of the navigators in `roll` that have this `work`. Crowded navigators without
 * a list go in `deferred`.
 */
function takeLists(crowd: Crowd, roll: Ints, first: Int, end: Int, work: Work, filled: Int): Int {
  const neighbours = crowd.neighbours
  for (let at = first; at < end; at++) {
    const eid = roll[at]
    const flags = crowd.stance[eid]
    if (crowd.work[eid] !== work) continue
    if ((flags & LISTS) !== LISTS && (flags & Stance.Crowded) !== 0 && crowd.radius[eid] > 0)
      enrol(crowd, crowd.deferred, Tally.Deferred, eid)
    const count = countOfEight(neighbours, eid * MOST_NEIGHBOURS) & -oneIf((flags & USES_LIST) === USES_LIST)
    let done = 0
    do {
      writeInts(crowd.found, filled + done, readInts(neighbours, eid * MOST_NEIGHBOURS + done))
      writeInts(crowd.owners, filled + done, allBits(eid))
      done += WIDTH
    } while (done < count)
    filled += count
  }
  return filled
}

/**
 * The stage that finds contacts in the neighbour lists. If two navigators list each other, the lower id adds the
 * contact.
 */
export function findContactsInBlock(crowd: Crowd, block: Int): void {
  const first = block * BLOCK
  fetchForContacts(crowd, block)
  setEnd(crowd, block, Tally.Deferred, first)
  let listed = takeLists(crowd, crowd.jostling, first, endOf(crowd, block, Tally.Jostling), Work.Contacts, 0)
  listed = takeLists(crowd, crowd.active, first, endOf(crowd, block, Tally.Active), Work.All, listed)
  const touching = siftTouches(crowd, listed)
  let sum = 0
  for (let at = 0; at < touching; at++) {
    const other = crowd.found[at]
    sum ^= crowd.stance[other] ^ crowd.work[other] ^ crowd.neighbours[other * MOST_NEIGHBOURS]
    sum ^= peek(crowd.traits, other * Trait.Size) ^ peek(crowd.traits, crowd.owners[at] * Trait.Size)
  }
  crowd.sink[0] = sum
  let count = 0
  for (let at = 0; at < touching; at++) {
    const eid = crowd.owners[at]
    const other = crowd.found[at]
    if (other === eid || (other < eid && lists(crowd, other, eid))) continue
    addContact(crowd, first * MOST_NEIGHBOURS + count, eid, other)
    count++
  }
  crowd.tallies[block * Tally.Size + Tally.Contacts] = count
}

function hasGotFromGrid(crowd: Crowd, eid: Int, other: Int, count: Int): boolean {
  for (let at = crowd.foundBy[eid] - 1; at >= 0 && at < count && crowd.first[at] === eid; at++)
    if (crowd.second[at] === other) return true
  return false
}

/** Appends at most `room` contacts from the grid to the existing `count`, and returns the new count. */
function askGrid(crowd: Crowd, eid: Int, count: Int, room: Int): Int {
  const bodies = crowd.bodies
  const frames = crowd.counts[Count.Frames]
  const radius = bodies[eid * Body.Size + Body.Radius]
  const stepU = bodies[eid * Body.Size + Body.StepU]
  const stepV = bodies[eid * Body.Size + Body.StepV]
  crowd.area.u = bodies[eid * Body.Size + Body.U]
  crowd.area.v = bodies[eid * Body.Size + Body.V]
  crowd.area.reach = radius * (1 + SKIN + GRID_SLACK) + Math.sqrt(stepU * stepU + stepV * stepV)
  const touching = siftTouches(crowd, findBodies(crowd, eid, eid * 7 + frames * MOST_CONTACTS))
  const start = touching > MOST_CONTACTS ? (eid + frames) % touching : 0
  const end = count + room
  crowd.foundBy[eid] = count + 1
  for (let at = 0, met = 0; at < touching && met < MOST_CONTACTS && count < end; at++) {
    const other = crowd.found[start + at < touching ? start + at : start + at - touching]
    if (other === eid || !canMeet(crowd, eid, other)) continue
    if (lists(crowd, other, eid) || hasGotFromGrid(crowd, other, eid, count)) continue
    addContact(crowd, count, eid, other)
    count++
    met += oneIf(2 * bodies[other * Body.Size + Body.Radius] > radius)
  }
  return count
}

export function moveContacts(crowd: Crowd, to: Int, first: Int, end: Int): void {
  moveInts(crowd.first, to, first, end)
  moveInts(crowd.second, to, first, end)
  moveInts(crowd.flags, to, first, end)
  moveFloats(crowd.normalU, to, first, end)
  moveFloats(crowd.normalV, to, first, end)
  moveFloats(crowd.slack, to, first, end)
  moveFloats(crowd.share, to, first, end)
}

/** Joins the blocks' contacts into one list, and adds those from the grid. Returns whether any is `Distant`. */
export function joinContacts(crowd: Crowd): boolean {
  const blocks = crowd.counts[Count.Blocks]
  let count = 0
  let askers = 0
  for (let block = 0; block < blocks; block++) {
    const first = block * BLOCK * MOST_NEIGHBOURS
    const end = first + crowd.tallies[block * Tally.Size + Tally.Contacts]
    moveContacts(crowd, count, first, end)
    count += end - first
    askers += crowd.tallies[block * Tally.Size + Tally.Deferred]
  }
  // The limit goes by the number of navigators, so that the world's capacity does not affect the result.
  const most = crowd.counts[Count.Navigators] * MOST_NEIGHBOURS + SPARE_CONTACTS
  for (let block = 0; block < blocks; block++)
    for (let at = block * BLOCK, end = endOf(crowd, block, Tally.Deferred); at < end; at++) {
      askers--
      // Reserve a full list's worth of contacts for each navigator that has yet to query the grid.
      count = askGrid(crowd, crowd.deferred[at], count, most - count - askers * MOST_NEIGHBOURS)
    }
  for (let block = 0; block < blocks; block++)
    for (let at = block * BLOCK, end = endOf(crowd, block, Tally.Deferred); at < end; at++)
      crowd.foundBy[crowd.deferred[at]] = 0
  crowd.counts[Count.Contacts] = count
  let flags = 0
  for (let contact = 0; contact < count; contact++) flags |= crowd.flags[contact]
  return (flags & Contact.Distant) !== 0
}
