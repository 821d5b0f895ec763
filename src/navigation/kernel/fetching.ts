// Prefetching. A large crowd does not fit the cache, and reading scattered rows takes several times as long as reading
// all of a block's rows in order, which the processor predicts. So a stage that will visit many rows reads them all
// first.
import type { Crowd } from './crowd.ts'
import { fetchRange, type Bytes, type Floats, type Int, type Ints } from './numbers.ts'
import { endOfIds } from './rolls.ts'
import { BLOCK, Body, Count, MOST_NEIGHBOURS, Tally } from './rows.ts'

/** With fewer navigators, the cache holds them. */
const LEAST_NAVIGATORS: Int = 6000
/** With fewer visits to a block, most of its cache lines would be read for nothing. */
const LEAST_VISITS: Int = 16

function paysFor(crowd: Crowd, visits: Int): boolean {
  return visits >= LEAST_VISITS && crowd.counts[Count.Navigators] >= LEAST_NAVIGATORS
}

function countOf(crowd: Crowd, block: Int, tally: Tally): Int {
  return crowd.tallies[block * Tally.Size + tally]
}

function floats(crowd: Crowd, block: Int, column: Floats, each: Int = 1): void {
  crowd.sink[0] = fetchRange(column, block * BLOCK * each, endOfIds(crowd, block) * each, 4)
}

function ints(crowd: Crowd, block: Int, column: Ints, each: Int = 1): void {
  crowd.sink[0] = fetchRange(column, block * BLOCK * each, endOfIds(crowd, block) * each, 4)
}

function bytes(crowd: Crowd, block: Int, column: Bytes): void {
  crowd.sink[0] = fetchRange(column, block * BLOCK, endOfIds(crowd, block), 1)
}

function fetchCourse(crowd: Crowd, block: Int): void {
  ints(crowd, block, crowd.stance)
  floats(crowd, block, crowd.speed)
  floats(crowd, block, crowd.directionU)
  floats(crowd, block, crowd.directionV)
}

function fetchPath(crowd: Crowd, block: Int): void {
  fetchCourse(crowd, block)
  ints(crowd, block, crowd.polygon)
  floats(crowd, block, crowd.aimU)
  floats(crowd, block, crowd.aimV)
  floats(crowd, block, crowd.placedU)
  floats(crowd, block, crowd.placedV)
  bytes(crowd, block, crowd.travel)
  bytes(crowd, block, crowd.nextCorner)
  bytes(crowd, block, crowd.cornerCount)
}

function fetchForTraits(crowd: Crowd, block: Int): void {
  floats(crowd, block, crowd.mass)
  floats(crowd, block, crowd.plannedU)
  floats(crowd, block, crowd.plannedV)
  ints(crowd, block, crowd.quarry)
}

function fetchMotion(crowd: Crowd, block: Int): void {
  floats(crowd, block, crowd.wantedU)
  floats(crowd, block, crowd.wantedV)
  floats(crowd, block, crowd.heading)
  floats(crowd, block, crowd.bearing)
  floats(crowd, block, crowd.turnRate)
  floats(crowd, block, crowd.acceleration)
}

function fetchBearings(crowd: Crowd, block: Int): void {
  floats(crowd, block, crowd.goalU)
  floats(crowd, block, crowd.goalV)
  floats(crowd, block, crowd.stopDistance)
  floats(crowd, block, crowd.heldUp)
  floats(crowd, block, crowd.coast)
  floats(crowd, block, crowd.room)
}

export function fetchForAiming(crowd: Crowd, block: Int): void {
  if (!paysFor(crowd, countOf(crowd, block, Tally.Active))) return
  fetchPath(crowd, block)
  fetchForTraits(crowd, block)
}

export function fetchForLooking(crowd: Crowd, block: Int): void {
  if (!paysFor(crowd, countOf(crowd, block, Tally.Lookers))) return
  fetchCourse(crowd, block)
  fetchBearings(crowd, block)
  floats(crowd, block, crowd.sidestepU)
  floats(crowd, block, crowd.sidestepV)
  floats(crowd, block, crowd.bodies, Body.Size)
  ints(crowd, block, crowd.neighbours, MOST_NEIGHBOURS)
}

export function fetchForSteering(crowd: Crowd, block: Int): void {
  if (!paysFor(crowd, countOf(crowd, block, Tally.Active))) return
  fetchPath(crowd, block)
  fetchMotion(crowd, block)
  floats(crowd, block, crowd.sidestepU)
  floats(crowd, block, crowd.sidestepV)
}

export function fetchForContacts(crowd: Crowd, block: Int): void {
  if (!paysFor(crowd, countOf(crowd, block, Tally.Jostling))) return
  ints(crowd, block, crowd.stance)
  floats(crowd, block, crowd.bodies, Body.Size)
  ints(crowd, block, crowd.neighbours, MOST_NEIGHBOURS)
}

/** For the game's thread, which steps the navigators that need the mesh. */
export function fetchForStepping(crowd: Crowd, block: Int): void {
  if (!paysFor(crowd, countOf(crowd, block, Tally.Active))) return
  fetchPath(crowd, block)
  fetchMotion(crowd, block)
  fetchBearings(crowd, block)
  fetchForTraits(crowd, block)
  floats(crowd, block, crowd.radius)
  floats(crowd, block, crowd.placedHeight)
}
