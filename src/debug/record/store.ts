import type { Lineup } from '../../engine/live/index.ts'
import { saveBehaviors } from '../../engine/state/index.ts'
import type { StoredRecording, StoredSegment } from './file.ts'
import type { Player } from './player.ts'
import { documentsOf } from './reloads.ts'

/** A recording as its file holds it. It moves the world. `present` is the lineup at the last tick, if that is known. */
export function toStored(player: Player, setup: string, present?: Lineup): StoredRecording {
  const { segments } = player.journal
  const places = new Map<string, number>()
  const placeOf = (text: string): number => places.get(text) ?? places.set(text, places.size).get(text)!
  const lineups = [...segments.map(({ keyframe }) => keyframe?.lineup), present].filter((each) => each !== undefined)
  const sources = new Map(lineups.map(({ revisions }) => [revisions, new Map<string, string>()]))
  // With the trees that get their first agent later, but before the next reload.
  for (const lineup of lineups) lineup.sources.forEach((text, name) => sources.get(lineup.revisions)!.set(name, text))
  const documentsAt = ({ revisions }: Lineup): number[] => Array.from(sources.get(revisions)!.values(), placeOf)

  const stored = segments.map(({ keyframe, isCut, reloads, checks, frames }, place): StoredSegment => {
    const segment = {
      checks,
      dts: Float64Array.from(frames, ({ dt }) => dt),
      inputs: frames.map(({ input }) => input),
      threw: [...frames.keys()].filter((at) => frames[at].threw),
      hashes: Int32Array.from(frames.flatMap(({ hashes }) => hashes)),
      end: checks.areAll ? undefined : player.endToStore(place),
    }
    if (place > 0 && !isCut) return segment
    keyframe!.restore()
    const state = {
      save: saveBehaviors(player.world, { include: player.list.included }),
      documents: documentsAt(keyframe!.lineup),
      reloads: reloads.map((reload) => documentsOf(reload).map((document) => placeOf(JSON.stringify(document)))),
    }
    return { state, ...segment }
  })
  const { start, startTime } = segments[0]
  const latest = documentsAt(segments.findLast(({ keyframe }) => keyframe)!.keyframe!.lineup)
  return { setup, start, startTime, documents: [...places.keys()], latest, segments: stored }
}
