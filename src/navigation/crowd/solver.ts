import { inStretches } from '../base/stretches.ts'
import type { ContactList } from './contact-list.ts'
import { Body, Touch, Work, type Frame } from './frame.ts'
import { Stance } from './stance.ts'
import type { NavigationStore } from './store.ts'

const PASSES = 3
/** Several contacts that push one way would overshoot, so their sum is divided by this share of their number. */
const DAMPING = 0.7
/** Nobody is pushed along faster than this many times its own speed, or the highest among those who touch it. */
const TOP_SPEED = 1.02
/** In radii a second: how fast bodies that are inside each other part, if they make no steps themselves. */
const PARTING_SPEED = { loose: 3.5, oneSided: 30 }

/** The floats of one who has contacts, in a dense buffer. */
const enum Party {
  StepU,
  StepV,
  PushU,
  PushV,
  Pushes,
  /** The length of the step that it meant to make, and the most that it may be pushed to. */
  Meant,
  Reach,
  WasPushed,
  Size,
}

/** Returns the function that changes the steps of a frame until they keep its contacts apart. */
export function createSolver(store: NavigationStore, frame: Frame, contacts: ContactList): () => void {
  const { speed, stance } = store
  const { bodies, work, touch } = frame
  const parties = new Float32Array(store.capacity * Party.Size)
  const ids = new Int32Array(store.capacity)
  /** By entity id: its place in `parties`, plus `Party.Size`. */
  const placeOf = new Int32Array(store.capacity)
  const totals = { parties: 0 }

  function enter(eid: number): number {
    if (placeOf[eid] > 0) return placeOf[eid] - Party.Size
    const party = totals.parties * Party.Size
    ids[totals.parties++] = eid
    placeOf[eid] = party + Party.Size
    const stepU = (parties[party + Party.StepU] = bodies[eid * Body.Size + Body.StepU])
    const stepV = (parties[party + Party.StepV] = bodies[eid * Body.Size + Body.StepV])
    const loose = PARTING_SPEED.loose * bodies[eid * Body.Size + Body.Radius]
    parties[party + Party.Meant] = Math.sqrt(stepU * stepU + stepV * stepV)
    parties[party + Party.Reach] = (speed[eid] > loose ? speed[eid] : loose) * frame.dt
    parties[party + Party.WasPushed] = 0
    return party
  }

  function gather(from: number, end: number): void {
    const { first, second, firstParty, secondParty } = contacts
    for (let at = from; at < end; at++) {
      const a = (firstParty[at] = enter(first[at]))
      const b = (secondParty[at] = enter(second[at]))
      // One who is only carried along must not pass on more than the speed that it was given.
      const longest = Math.max(parties[a + Party.Meant], parties[b + Party.Meant]) / TOP_SPEED
      if (longest > parties[a + Party.Reach]) parties[a + Party.Reach] = longest
      if (longest > parties[b + Party.Reach]) parties[b + Party.Reach] = longest
    }
  }

  /** Each contact reads only the steps of the pass before, and nothing branches, so that many could be done at once. */
  function sumPushes(first: number, end: number): void {
    const { firstParty, secondParty, normalU, normalV, distance, least, share } = contacts
    for (let at = first; at < end; at++) {
      const a = firstParty[at]
      const b = secondParty[at]
      const closing =
        (parties[a + Party.StepU] - parties[b + Party.StepU]) * normalU[at] +
        (parties[a + Party.StepV] - parties[b + Party.StepV]) * normalV[at]
      const short = least[at] - distance[at] + closing
      const isShort = +(short > 0)
      const ofA = share[at] * isShort
      const ofB = isShort - ofA
      const pushU = normalU[at] * short
      const pushV = normalV[at] * short
      parties[a + Party.PushU] -= pushU * ofA
      parties[a + Party.PushV] -= pushV * ofA
      parties[a + Party.Pushes] += ofA
      parties[b + Party.PushU] += pushU * ofB
      parties[b + Party.PushV] += pushV * ofB
      parties[b + Party.Pushes] += ofB
    }
  }

  function applyPushes(first: number, end: number): void {
    for (let party = first * Party.Size; party < end * Party.Size; party += Party.Size) {
      const pushes = parties[party + Party.Pushes]
      const scale = 2 / (pushes * DAMPING + 1 + Math.abs(pushes * DAMPING - 1))
      const stepU = parties[party + Party.StepU] + parties[party + Party.PushU] * scale
      const stepV = parties[party + Party.StepV] + parties[party + Party.PushV] * scale
      const most = TOP_SPEED * parties[party + Party.Reach]
      const squared = stepU * stepU + stepV * stepV
      const limit = squared > most * most ? most / Math.sqrt(squared) : 1
      parties[party + Party.StepU] = stepU * limit
      parties[party + Party.StepV] = stepV * limit
      parties[party + Party.WasPushed] += pushes
      parties[party + Party.PushU] = parties[party + Party.PushV] = parties[party + Party.Pushes] = 0
    }
  }

  /** Last, so that no crush can press anybody into one whom it cannot move. */
  function enforce(at: number): void {
    const { firstParty, secondParty, normalU, normalV } = contacts
    const a = firstParty[at]
    const b = secondParty[at]
    const closing =
      (parties[a + Party.StepU] - parties[b + Party.StepU]) * normalU[at] +
      (parties[a + Party.StepV] - parties[b + Party.StepV]) * normalV[at]
    const short = contacts.least[at] - contacts.distance[at] + closing
    if (!(short > 0)) return
    const moved = contacts.share[at] === 1 ? a : b
    const size = bodies[ids[moved / Party.Size] * Body.Size + Body.Radius]
    const most = 2 * parties[a + b - moved + Party.Meant] + PARTING_SPEED.oneSided * size * frame.dt
    const push = Math.min(short, most) * (moved === a ? -1 : 1)
    parties[moved + Party.StepU] += normalU[at] * push
    parties[moved + Party.StepV] += normalV[at] * push
    parties[moved + Party.WasPushed] = 1
  }

  function scatter(first: number, end: number): void {
    for (let index = first; index < end; index++) {
      const eid = ids[index]
      const party = index * Party.Size
      placeOf[eid] = 0
      if (work[eid] === Work.None && parties[party + Party.WasPushed] === 0) touch[eid] = 0
      if (parties[party + Party.WasPushed] === 0) continue
      if (work[eid] === Work.None) frame.activate(eid)
      bodies[eid * Body.Size + Body.StepU] = parties[party + Party.StepU]
      bodies[eid * Body.Size + Body.StepV] = parties[party + Party.StepV]
      touch[eid] |= Touch.Moved
      stance[eid] |= Stance.Crowded
    }
  }

  return () => {
    inStretches(contacts.count, gather)
    for (let pass = 0; pass < PASSES; pass++) {
      inStretches(contacts.count, sumPushes)
      inStretches(totals.parties, applyPushes)
    }
    for (let at = 0; at < contacts.count; at++) if (contacts.isOneSided[at]) enforce(at)
    inStretches(totals.parties, scatter)
    totals.parties = 0
  }
}
