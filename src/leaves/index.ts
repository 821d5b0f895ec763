import { isBlocked, takeBlocker } from './blocked.ts'
import { canFlee, flee } from './flee.ts'
import { chase, moveTo } from './move-to.ts'
import { patrol } from './patrol.ts'
import { canSee, hears, lookAround, lostSight, seesAnyone, takeLead, takeTarget } from './senses.ts'

/** For a world that has `navigation`. */
export const navigationLeaves = { moveTo, chase, patrol, canFlee, flee, isBlocked, takeBlocker }

/** For a world that has `perception` too. */
export const perceptionLeaves = { canSee, seesAnyone, takeTarget, hears, lostSight, takeLead, lookAround }
