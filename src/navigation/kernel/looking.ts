import type { Crowd } from './crowd.ts'
import { fetchForLooking } from './fetching.ts'
import { addSpans, openSpans, takeSpan } from './grid-queries.ts'
import { canMeet } from './kinship.ts'
import { sizeUp } from './meetings.ts'
import { min, oneIf, peek, type Int } from './numbers.ts'
import { endOf, setEnd } from './rolls.ts'
import {
  BATCH,
  BLOCK,
  Body,
  FINDS_AT_ONCE,
  Leaning,
  LOOKS_PER_SECOND,
  MEETINGS_AT_ONCE,
  MOST_NEIGHBOURS,
  NOBODY,
  Sighted,
  SPANS_IN_BATCH,
  Tally,
  Trait,
} from './rows.ts'
import { settleAlone } from './sidestep.ts'
import { BERTH, Gaze, judgeSightings, Meeting, siftInSight, Verdict } from './sieves.ts'
import { Stance } from './stance.ts'
import { isStillBlocked } from './waiting.ts'

/**
 * In seconds of walking: how far ahead of a walker the disc that it scans is centred, and that disc's radius beyond its
 * body.
 */
const SIGHT_AHEAD = 0.175
const SIGHT_REACH = 0.22
const SIGHT_MOST_RADII: number = 30
/** How far a walker may swerve from its line before its next look, as a share of the distance that it covers. */
const SWERVE = 0.3
/** In radii a second. A navigator no faster than this looks about half as often. */
const STROLL: number = 5

/** With both of these flags, a navigator's velocity may be far from its preferred velocity. */
const MOMENTUM: Int = Stance.Crowded | Stance.HasLooked
/** The flags that each look sets afresh. */
const SEEN: Int = Stance.Crowded | Stance.HasList | Stance.HasNeighbours | Stance.Confined | Stance.Strolls
/** The flags that describe the room at a navigator's next corner. */
const CORNER_ROOM: Int = Stance.KnowsCorner | Stance.OpenOnLeft | Stance.OpenOnRight

/** Drops the lookers that need no look. Returns the list's new end. */
function dropIdle(crowd: Crowd, first: Int, end: Int): Int {
  const lookers = crowd.lookers
  let kept = first
  for (let at = first; at < end; at++) {
    const eid = lookers[at]
    const flags = crowd.stance[eid]
    // A standing navigator need not look: any walker that comes near will see it.
    const stands = (flags & (Stance.Walks | Stance.HasLooked)) === Stance.HasLooked
    if (stands && (!(flags & Stance.Waits) || isStillBlocked(crowd, eid))) continue
    lookers[kept] = eid
    kept++
  }
  return kept
}

/** Opens the record of a look, and sets the looker's gaze and `area`. */
function beginLook(crowd: Crowd, look: Int, eid: Int, gaze: Int, before: Int): void {
  const bodies = crowd.bodies
  const gazes = crowd.gazes
  const body = eid * Body.Size
  const radius = bodies[body + Body.Radius]
  const pace = crowd.speed[eid]
  const range = min(pace, (SIGHT_MOST_RADII * radius) / SIGHT_REACH)
  const preferredU = crowd.directionU[eid] * pace
  const preferredV = crowd.directionV[eid] * pace
  const sightU = crowd.directionU[eid] * range * SIGHT_AHEAD
  const sightV = crowd.directionV[eid] * range * SIGHT_AHEAD
  const untilNext = (1 + oneIf(pace <= STROLL * radius)) / LOOKS_PER_SECOND
  const momentum = oneIf((before & MOMENTUM) === MOMENTUM)
  crowd.area.u = bodies[body + Body.U] + sightU
  crowd.area.v = bodies[body + Body.V] + sightV
  crowd.area.reach = radius * (1 + BERTH) + range * SIGHT_REACH
  gazes[gaze + Gaze.U] = bodies[body + Body.U]
  gazes[gaze + Gaze.V] = bodies[body + Body.V]
  gazes[gaze + Gaze.Radius] = radius
  gazes[gaze + Gaze.SightU] = crowd.area.u
  gazes[gaze + Gaze.SightV] = crowd.area.v
  gazes[gaze + Gaze.Looker] = eid
  gazes[gaze + Gaze.Reach] = crowd.area.reach
  gazes[gaze + Gaze.PreferredU] = preferredU
  gazes[gaze + Gaze.PreferredV] = preferredV
  gazes[gaze + Gaze.LagU] = (bodies[body + Body.VelocityU] - preferredU) * momentum
  gazes[gaze + Gaze.LagV] = (bodies[body + Body.VelocityV] - preferredV) * momentum
  gazes[gaze + Gaze.UntilNext] = untilNext
  gazes[gaze + Gaze.Swerve] = pace * untilNext * SWERVE

  const sighted = crowd.sighted
  sighted[look * Sighted.Size + Sighted.Looker] = eid
  sighted[look * Sighted.Size + Sighted.Before] = before
  sighted[look * Sighted.Size + Sighted.Listed] = 0
  sighted[look * Sighted.Size + Sighted.Meetings] = 0
  sighted[look * Sighted.Size + Sighted.Obstacle] = NOBODY
  sighted[look * Sighted.Size + Sighted.Quarry] = NOBODY
  const leanings = crowd.leanings
  leanings[look * Leaning.Size + Leaning.AsideU] = 0
  leanings[look * Leaning.Size + Leaning.AsideV] = 0
  leanings[look * Leaning.Size + Leaning.Allowed] = pace
  leanings[look * Leaning.Size + Leaning.ToObstacle] = Infinity
}

function fetchMet(crowd: Crowd, firstLook: Int, first: Int, end: Int): void {
  let sum = 0
  for (let at = first; at < end; at++) {
    // Without a branch: if they do not meet, the rows of id 0 are read, which are in the cache.
    const ifMeets = -oneIf((crowd.verdicts[at] & Verdict.Meets) !== 0)
    const eid = crowd.sighted[(firstLook + (crowd.owners[at] >> 1)) * Sighted.Size + Sighted.Looker] & ifMeets
    const other = crowd.found[at] & ifMeets
    sum ^= crowd.stance[other] ^ peek(crowd.traits, other * Trait.Size) ^ peek(crowd.traits, eid * Trait.Size)
  }
  crowd.sink[0] = sum
}

function takeNote(crowd: Crowd, firstLook: Int, first: Int, end: Int): void {
  const sighted = crowd.sighted
  for (let at = first; at < end; at++) {
    const look = firstLook + (crowd.owners[at] >> 1)
    const eid = sighted[look * Sighted.Size + Sighted.Looker]
    const other = crowd.found[at]
    if (!canMeet(crowd, eid, other)) continue
    // Without a branch: a body that is not near is overwritten by the next, or by the list's terminator.
    const listed = sighted[look * Sighted.Size + Sighted.Listed]
    if (listed < MOST_NEIGHBOURS) crowd.neighbours[eid * MOST_NEIGHBOURS + listed] = other
    sighted[look * Sighted.Size + Sighted.Listed] = listed + (crowd.verdicts[at] & Verdict.Near)
    if (crowd.verdicts[at] & Verdict.Meets) sizeUp(crowd, (at - first) * Meeting.Size, look, eid, other)
  }
}

/** Judges the bodies that were found for the looks from `firstLook` on. */
function survey(crowd: Crowd, firstLook: Int, finds: Int): void {
  const count = siftInSight(crowd, finds)
  for (let first = 0; first < count; first += MEETINGS_AT_ONCE) {
    const end = first + MEETINGS_AT_ONCE < count ? first + MEETINGS_AT_ONCE : count
    judgeSightings(crowd, first, end)
    fetchMet(crowd, firstLook, first, end)
    takeNote(crowd, firstLook, first, end)
  }
}

function surveySpans(crowd: Crowd, firstLook: Int, spans: Int): void {
  openSpans(crowd, spans)
  let finds = 0
  for (let span = 0; span < spans; span++) {
    finds = takeSpan(crowd, span, finds)
    if (finds < FINDS_AT_ONCE) continue
    survey(crowd, firstLook, finds)
    finds = 0
  }
  survey(crowd, firstLook, finds)
}

function keepForLater(crowd: Crowd, look: Int, place: Int): void {
  for (let field = 0; field < Sighted.Size; field++)
    crowd.sighted[place * Sighted.Size + field] = crowd.sighted[look * Sighted.Size + field]
  for (let field = 0; field < Leaning.Size; field++)
    crowd.leanings[place * Leaning.Size + field] = crowd.leanings[look * Leaning.Size + field]
}

/**
 * The stage in which navigators scan their neighbours. Each writes only its own rows, and nothing in them that another
 * reads. A look that needs the mesh or queueing is left in `sighted`, for the game's thread to finish.
 */
export function lookInBlock(crowd: Crowd, block: Int): void {
  const first = block * BLOCK
  fetchForLooking(crowd, block)
  const end = dropIdle(crowd, first, endOf(crowd, block, Tally.Lookers))
  let deferred = first
  for (let at = first; at < end;) {
    const firstLook = deferred
    let looks = 0
    let spans = 0
    for (; at < end && looks < BATCH && spans < SPANS_IN_BATCH; at++) {
      const eid = crowd.lookers[at]
      const before = crowd.stance[eid]
      const radius = crowd.bodies[eid * Body.Size + Body.Radius]
      const forgotten = before & Stance.HasLooked ? SEEN : SEEN | CORNER_ROOM
      crowd.stance[eid] =
        (before & ~forgotten) | Stance.HasLooked | (oneIf(crowd.speed[eid] <= STROLL * radius) * Stance.Strolls)
      if (radius === 0) continue
      beginLook(crowd, firstLook + looks, eid, looks * Gaze.Size, before)
      spans = addSpans(crowd, spans, looks * 2, eid)
      looks++
    }
    surveySpans(crowd, firstLook, spans)
    for (let look = firstLook; look < firstLook + looks; look++) {
      if (settleAlone(crowd, look)) continue
      keepForLater(crowd, look, deferred)
      deferred++
    }
  }
  setEnd(crowd, block, Tally.Deferred, deferred)
}
