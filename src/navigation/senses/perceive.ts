import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import type { Faculties } from './faculties.ts'
import { hearNoises } from './hearing.ts'
import { Lookout } from './lookout.ts'
import { NO_ROW, rowOf } from './minds.ts'
import { grantTurns } from './picking/ration.ts'
import { MEMORIES, NOBODY } from './store.ts'
import { NO_SIDE } from './teams.ts'

export interface Pace {
  /** The seconds between one entity's looks. */
  interval: number
  /** How many points may be tested in a frame. */
  queryBudget: number
}

/** Returns the function that does a frame's seeing and hearing. */
export function createPerceiver(faculties: Faculties, { interval, queryBudget }: Pace): (dt: number) => void {
  const { senses, navigation, rolls, minds, sight } = faculties
  const { common, seen, seenAt, seenPlace, side } = senses
  const lookout = new Lookout(senses, navigation, rolls, sight)
  const { found, squared } = lookout
  const { self } = lookout.view
  const place = new Spot()
  /** The looker's memory row for each foe that it found. */
  const rows = new Int32Array(MEMORIES)
  // Build the scenery now, rather than in the frame of the first look.
  if (!senses.lineOfSight) navigation.navMesh.ground.getScenery()

  function rememberAll(eid: number): void {
    const { count } = lookout
    // As bits. A newly seen foe must not take the row of a foe that is still in sight.
    let kept = 0
    for (let at = 0; at < count; at++) {
      rows[at] = rowOf(senses, eid, found[at])
      if (rows[at] !== NO_ROW) kept |= 1 << (rows[at] - eid * MEMORIES)
    }
    for (let at = 0; at < count; at++) {
      if (rows[at] === NO_ROW) rows[at] = minds.makeRoom(eid, found[at], kept)
      kept |= 1 << (rows[at] - eid * MEMORIES)
      senses.rememberedAt[rows[at]] = common.now
      senses.rememberedPlace.store(rows[at], sight.locate(found[at], place))
    }
  }

  /** Whether the foe at `found[rival]` is enough nearer than the entity's target to replace it. */
  function isMuchNearer(eid: number, rival: number): boolean {
    if (rival >= lookout.count) return false
    const present =
      rival > 0
        ? squared[0]
        : square(seenPlace.u[eid] - self.u) +
          square(seenPlace.v[eid] - self.v) +
          square(seenPlace.height[eid] - self.height)
    return squared[rival] < lookout.switchShare * present
  }

  function chooseTarget(eid: number): void {
    const seesAny = lookout.count > 0
    if (seen[eid] === NOBODY) {
      if (seesAny) minds.watch(eid, rows[0])
    } else if (seesAny && found[0] === seen[eid]) minds.watch(eid, rows[isMuchNearer(eid, 1) ? 1 : 0])
    else if (isMuchNearer(eid, 0)) minds.watch(eid, rows[0])
    else if (common.now - seenAt[eid] >= senses.grace[eid]) {
      if (seesAny && side[eid] !== NO_SIDE) minds.watch(eid, rows[0])
      else minds.loseSight(eid)
    }
  }

  function look(eid: number): void {
    const canSee = navigation.crossing[eid] === NO_CROSSING
    if (canSee) lookout.look(eid)
    else lookout.count = 0
    rememberAll(eid)
    chooseTarget(eid)
    if (!canSee || lookout.isThorough) minds.forgetOld(eid)
  }

  function takeLooks(lookers: Int32Array, looks: number): void {
    let at = (common.lastLooker | 0) % lookers.length
    for (let count = 0; count < looks; count++) {
      if (++at === lookers.length) at = 0
      common.lastLooker = at
      if (lookout.isAnybodyAbout(lookers[at]) || !minds.isBlank(lookers[at])) look(lookers[at])
    }
  }

  return (dt) => {
    common.now += dt
    senses.epoch = (senses.epoch + 1) & 0x3fffffff
    navigation.navMesh.noteUse()
    const lookers = rolls.sensing.ids
    common.looksOwed = Math.min(lookers.length, common.looksOwed + lookers.length * (dt < interval ? dt / interval : 1))
    const looks = Math.floor(common.looksOwed)
    common.looksOwed -= looks
    if (looks > 0) {
      lookout.survey()
      takeLooks(lookers, looks | 0)
    }
    hearNoises(faculties)
    grantTurns(senses, navigation, queryBudget)
  }
}
