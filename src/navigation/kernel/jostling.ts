import type { Crowd } from './crowd.ts'
import { noteHeadway } from './hold-ups.ts'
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
  mayBe,
  minus,
  or,
  plus,
  read,
  readBytes,
  readRows,
  root,
  times,
  WIDTH,
  write,
} from './lanes.ts'
import type { Int } from './numbers.ts'
import { activate, endOfIds } from './rolls.ts'
import { BLOCK, Body, Measure, Tally, Work } from './rows.ts'
import { takeResults } from './solver.ts'

/**
 * The stage that moves navigators that coast in a crowd. One whose step is longer than its `coast` is left to the
 * stepper.
 */
export function jostleInBlock(crowd: Crowd, block: Int): void {
  takeResults(crowd, block)
  if (crowd.tallies[block * Tally.Size + Tally.Jostling] === 0) return
  const perSecond = all(crowd.measures[Measure.PerSecond])
  const toll = all(crowd.measures[Measure.Toll])
  let overreaching = 0
  let touched = 0
  for (let eid = block * BLOCK, end = endOfIds(crowd, block); eid < end; eid += WIDTH) {
    const work = readBytes(crowd.work, eid)
    const jostles = and(isBelowBits(allBits(Work.None), work), isBelowBits(work, allBits(Work.All)))
    if (!mayBe(jostles)) continue
    const stepU = readRows(crowd.bodies, eid, Body.StepU)
    const stepV = readRows(crowd.bodies, eid, Body.StepV)
    const cleared = read(crowd.coast, eid)
    const left = minus(minus(cleared, root(dot(stepU, stepV, stepU, stepV))), toll)
    const steps = and(jostles, isBelow(all(0), left))
    const u = read(crowd.placedU, eid)
    const v = read(crowd.placedV, eid)
    write(crowd.coast, eid, choose(steps, left, cleared))
    write(crowd.placedU, eid, choose(steps, plus(u, stepU), u))
    write(crowd.placedV, eid, choose(steps, plus(v, stepV), v))
    write(crowd.wantedU, eid, choose(steps, times(stepU, perSecond), read(crowd.wantedU, eid)))
    write(crowd.wantedV, eid, choose(steps, times(stepV, perSecond), read(crowd.wantedV, eid)))
    const isHindered = or(hasAny(readBytes(crowd.touch, eid), 0xff), isBelow(all(0), read(crowd.heldUp, eid)))
    overreaching = enlist(crowd.owners, overreaching, eid, andNot(jostles, steps))
    touched = enlist(crowd.found, touched, eid, and(steps, isHindered))
  }
  for (let at = 0; at < overreaching; at++) activate(crowd, crowd.owners[at])
  for (let at = 0; at < touched; at++) {
    const eid = crowd.found[at]
    crowd.progress.headway =
      crowd.bodies[eid * Body.Size + Body.StepU] * crowd.directionU[eid] +
      crowd.bodies[eid * Body.Size + Body.StepV] * crowd.directionV[eid]
    noteHeadway(crowd, eid)
    crowd.touch[eid] = 0
  }
}
