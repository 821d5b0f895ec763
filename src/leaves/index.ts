import { byIndex } from '../engine/program/index.ts'
import { isBlocked, takeBlocker } from './blocked.ts'
import { face } from './face.ts'
import { canFlee, flee } from './flee.ts'
import { follow, keepFormation, leadsFormation, takeLeader } from './follow.ts'
import { chase, moveTo } from './move-to.ts'
import { patrol } from './patrol.ts'
import { alliesWithin, countNearby, foesWithin } from './counts.ts'
import { recall, remembers, remembersAnyone, takeRemembered } from './memory.ts'
import { pickPoint } from './pick-point.ts'
import { canSee, hears, lookAround, lostSight, seesAnyone, takeLead, takeNoiseMaker, takeTarget } from './senses.ts'
import { wander } from './wander.ts'

/** The ready leaves that walk. They need a world that has `navigation`. */
export const navigationLeaves = byIndex({
  moveTo,
  chase,
  patrol,
  wander,
  face,
  follow,
  keepFormation,
  leadsFormation,
  takeLeader,
  canFlee,
  flee,
  isBlocked,
  takeBlocker,
})

/** The ready leaves that see and hear. They need a world that has `navigation` and `perception`. */
export const perceptionLeaves = byIndex({
  canSee,
  seesAnyone,
  takeTarget,
  hears,
  lostSight,
  takeLead,
  takeNoiseMaker,
  lookAround,
  remembers,
  remembersAnyone,
  takeRemembered,
  recall,
  foesWithin,
  alliesWithin,
  countNearby,
  pickPoint,
})
