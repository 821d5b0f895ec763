import { messageOf, quote, type Document } from '../../engine/base/index.ts'
import { Lineup, reloadTree } from '../../engine/live/index.ts'
import type { Tree } from '../../engine/runtime/index.ts'
import { loadBehaviors } from '../../engine/state/index.ts'
import { allOf } from '../why/wording.ts'
import { RecordingError } from './errors.ts'
import type { StoredRecording, StoredSegment } from './file.ts'
import type { Segment } from './journal.ts'
import type { Keyframe, KeyframeMaker } from './keyframes.ts'
import type { Player } from './player.ts'

type Trees = readonly Tree<never>[]

/** Returns what the save has not brought back, in words. */
function loadState(
  { world, runtime, list }: Player,
  save: Uint8Array,
  texts: readonly string[],
  trees: Trees,
): string[] {
  const running = new Set(new Lineup(runtime).sources.values())
  const others = texts.filter((text) => !running.has(text)).map((text) => JSON.parse(text) as Document)
  try {
    if (others.length > 0) reloadTree(world, others)
    const { missing, lost = [] } = loadBehaviors(world as never, save, { include: list.included, trees })
    if (missing.length > 0) throw new Error(`It lacks ${allOf(missing.map(quote))}, which "include" has.`)
    return lost
  } catch (cause) {
    throw new RecordingError(`The recording does not fit this game. ${messageOf(cause)}`, { cause })
  }
}

/** A file's segments. It moves the world, to make a keyframe of each save. */
export function fromStored(stored: StoredRecording, player: Player, keyframes: KeyframeMaker, trees: Trees): Segment[] {
  let { start: tick, startTime: time } = stored
  let lost: string[] = []
  const textsOf = (places: readonly number[]): string[] => places.map((place) => stored.documents[place])
  function keyframeOf({ save, documents }: NonNullable<StoredSegment['state']>): Keyframe {
    lost = loadState(player, save, textsOf(documents), trees)
    return keyframes.take()
  }
  return stored.segments.map(({ state, checks, dts, inputs, threw, hashes, end }, place) => {
    const [start, startTime, width] = [tick, time, checks.names.length]
    tick += dts.length
    const frames = Array.from(dts, (dt, at) => ({
      dt,
      input: inputs[at],
      time: (time += dt),
      threw: threw.includes(at),
      hashes: [...hashes.subarray(at * width, (at + 1) * width)],
    }))
    const isCut = place > 0 && state !== undefined
    const reloads = isCut ? state.reloads.map((each) => textsOf(each).map((text) => JSON.parse(text) as Document)) : []
    return {
      start,
      startTime,
      keyframe: state && keyframeOf(state),
      isCut,
      reloads,
      checks,
      frames,
      end,
      isUntried: true,
      lost,
    }
  })
}
