import { quote, suggestion, type AnyDocument, type Document } from '../../../engine/base/index.ts'
import { currentDocument } from '../../../engine/format/index.ts'
import { reloadTree } from '../../../engine/live/index.ts'
import type { Pool } from '../../../engine/runtime/index.ts'
import type { Difference } from '../difference.ts'
import type { Excursion, Job } from '../job.ts'
import type { Player } from '../player.ts'
import { causeOf, summaryOf } from './cause.ts'
import { DeedEar, whoDiffers, type Doings } from './deeds.ts'
import { NodeTimes, type Side } from './node-times.ts'
import { Runs } from './runs.ts'
import { Witness } from './witness.ts'

const SIDES: readonly Side[] = ['recorded', 'edited']

type Finding = Omit<Difference, 'times' | 'timesUntil'>

/** Only an agent of an edited tree can be the first to differ. `known` gets the names of all the trees that are asked about. */
function usersOf(edits: readonly Document[], known: Set<string>): (pool: Pool) => boolean {
  return ({ compiled: { sources } }) => {
    for (const name of sources.keys()) known.add(name)
    return edits.some(({ name }) => sources.has(name))
  }
}

/** "No difference" would be a misleading answer to a misspelt name. */
function checkUsed(edits: readonly Document[], known: ReadonlySet<string>): void {
  if (edits.length === 0 || edits.some(({ name }) => known.has(name))) return
  const { name } = edits[0]
  throw new Error(`No agent in the recording runs a tree named ${quote(name)}.${suggestion(name, known)}`)
}

/** Plays one segment in both runs, as far as their first difference. */
function search(runs: Runs, ear: DeedEar): { tick: number; ids: number[] } | undefined {
  const recorded = new Map<number, Doings>()
  let found: { tick: number; ids: number[] } | undefined
  const begin = (): void => ear.noteRunning()
  ear.take()
  runs.play('recorded', { ear, begin, afterFrame: (tick) => void recorded.set(tick, ear.take()) })
  ear.take()
  runs.play('edited', {
    ear,
    begin,
    afterFrame(tick) {
      const ids = whoDiffers(recorded.get(tick)!, ear.take())
      if (ids.length > 0) found = { tick, ids }
      return found !== undefined
    },
  })
  return found
}

function witness(runs: Runs, side: Side, ear: Witness, wanted: number): Witness {
  function afterFrame(tick: number): boolean {
    if (tick === wanted) ear.finish()
    ear.isListening = tick === wanted - 1
    return tick === wanted
  }
  runs.play(side, { ear, begin: (tick) => ear.begin(tick === wanted - 1), afterFrame })
  return ear
}

export function* compare(
  player: Player,
  excursion: Excursion,
  documents: readonly AnyDocument[],
  from: number,
): Job<Difference | undefined> {
  const { runtime, journal, world } = player
  // First, so that a faulty document is refused at once, and in the words of a reload.
  excursion(() => reloadTree(world, documents))
  if (from === journal.lastTick) return undefined
  const edits = documents.map(currentDocument)
  const known = new Set<string>()
  const isEdited = usersOf(edits, known)
  const runs = new Runs(player, edits, from)
  const deeds = new DeedEar(runtime, isEdited)
  const times = new NodeTimes()
  let finding: Finding | undefined
  let timesUntil = from

  function explain(tick: number, ids: number[]): Finding {
    const [recorded, edited] = SIDES.map((side) => witness(runs, side, new Witness(runtime, ids[0], isEdited), tick))
    const [summary, cause] = [summaryOf(tick, ids, recorded, edited), causeOf(recorded, edited)]
    return {
      tick,
      entity: ids[0],
      others: ids.length - 1,
      summary,
      recorded: recorded.path,
      edited: edited.path,
      cause,
    }
  }

  function playSegment(): boolean {
    const found = finding ? undefined : search(runs, deeds)
    if (found) finding = explain(found.tick, found.ids)
    for (const side of finding ? SIDES : []) {
      runs.play(side, {
        afterFrame(tick, { dt }) {
          if (tick >= finding!.tick) times.add(side, runtime, dt)
          timesUntil = tick
        },
      })
    }
    return runs.advance(!finding)
  }

  while (excursion(playSegment)) yield runs.progress
  checkUsed(edits, known)
  return finding && { ...finding, times: times.changes(), timesUntil }
}
