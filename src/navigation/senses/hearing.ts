import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { Faculties } from './faculties.ts'
import { Lead, NOBODY, type Noise } from './store.ts'
import { FOE, NO_SIDE, regard } from './teams.ts'

/** For up to this many noises in a frame, testing every listener costs less than sorting them into a grid. */
const FEW_NOISES = 4

/** For this many seconds, a lead to a foe is not replaced by the noise of an ally or a neutral. */
const URGENCY = 1

const place = new Spot()

function hear({ senses, minds }: Faculties, eid: number, { maker = NOBODY, side = NO_SIDE }: Noise): void {
  if (eid === maker) return
  const isUrgent =
    senses.lead[eid] !== Lead.None &&
    regard(senses, eid, senses.leadSide[eid]) === FOE &&
    senses.common.now - senses.leadAt[eid] < URGENCY
  if (!isUrgent || regard(senses, eid, side) === FOE) minds.giveLead(eid, Lead.Noise, place, maker, side)
}

function tellEach(faculties: Faculties, noise: Noise): void {
  const { ids } = faculties.rolls.sensing
  const { u, v, height } = faculties.navigation.position
  const most = square(noise.radius)
  for (let at = 0; at < ids.length; at++) {
    const eid = ids[at]
    if (square(u[eid] - place.u) + square(v[eid] - place.v) + square(height[eid] - place.height) <= most)
      hear(faculties, eid, noise)
  }
}

function tellNearby(faculties: Faculties, noise: Noise): void {
  const { census, senses } = faculties
  census.centre.copy(place)
  census.range = noise.radius
  census.except = NOBODY
  census.wantAll()
  for (let at = census.find() - 1; at >= 0; at--)
    if (senses.hasSenses[census.found.ids[at]]) hear(faculties, census.found.ids[at], noise)
}

export function hearNoises(faculties: Faculties): void {
  const { noises } = faculties.senses
  for (let at = 0; at < noises.length; at++) {
    place.u = noises[at].u
    place.v = noises[at].v
    place.height = noises[at].height
    if (noises.length <= FEW_NOISES) tellEach(faculties, noises[at])
    else tellNearby(faculties, noises[at])
  }
  noises.length = 0
}
