import { absenceOf } from '../find-node.ts'
import { checkRef } from '../node-ref.ts'
import type { NodeRef } from '../reports.ts'
import { Subject } from '../subject.ts'
import { ENTRY } from '../watch/events.ts'
import type { Ear } from '../watch/world-watch.ts'
import { endOf } from './journal.ts'
import type { Player } from './player.ts'
import type { Excursion, Job } from './job.ts'
import { heardBy } from './watching.ts'

/** Replays one segment after another, from the tick `until` backwards. */
export function* findEntry(
  player: Player,
  excursion: Excursion,
  eid: number,
  ref: NodeRef,
  until: number,
): Job<number | undefined> {
  const { runtime, journal } = player
  checkRef(ref)
  const absence = absenceOf(runtime.roster, ref)
  if (absence) throw new Error(absence.message)
  const subject = new Subject(runtime, eid)
  let hasEntered = false
  const ear: Ear = {
    subject,
    hear({ pool, shape }, node, kind) {
      hasEntered ||= kind === ENTRY && subject.is(pool.entity.index) && shape.usesOf(ref).includes(node)
    },
  }
  const latest = journal.placeOf(until)
  for (let place = latest; place >= 0; place--) {
    let found: number | undefined
    const wasBorn = excursion(() => {
      const segment = player.open(place)
      const isNew = !subject.exists
      heardBy(runtime, ear, () =>
        player.replay(segment, segment.start, endOf(segment), (tick) => {
          if (hasEntered && tick <= until) found = tick
          hasEntered = false
        }),
      )
      player.checkEnd(place)
      return isNew
    })
    if (found !== undefined || wasBorn) return found
    yield (latest - place + 1) / (latest + 1)
  }
  return undefined
}
