import type { Document } from '../../engine/base/index.ts'
import { treesUsedBy } from '../../engine/format/index.ts'
import { runtimeOf } from '../../engine/runtime/index.ts'
import type { Difference } from '../record/difference.ts'

/** Long enough that the way to the editor and back is a small part, and short enough that the page stays alive. */
const TURN_MS = 40

/** What each kind of search through a recording finds. */
export interface Findings {
  difference?: Difference
  entry?: number
}

export type SearchState = { isDone: false; progress: number } | ({ isDone: true } & Findings)

/** Long work on a recording. It goes on only while the editor asks, so none is left running by one that has gone. */
export class Search {
  private work: Generator<number, Findings> | undefined

  begin<Found>(slices: Generator<number, Found>, name: (found: Found) => Findings): void {
    this.cancel()
    this.work = (function* () {
      return name(yield* slices)
    })()
  }

  advance(): SearchState {
    const { work } = this
    if (!work) throw new Error('No search is under way.')
    this.work = undefined
    const end = performance.now() + TURN_MS
    let slice = work.next()
    while (!slice.done && performance.now() < end) slice = work.next()
    if (slice.done) return { isDone: true, ...slice.value }
    this.work = work
    return { isDone: false, progress: slice.value }
  }

  cancel(): void {
    this.work?.return({})
    this.work = undefined
  }
}

/** Those that the world has run, with the subtrees that they now use. A fault in any other is no concern of this game. */
export function documentsInUse(world: object, documents: readonly Document[]): Document[] {
  const names = new Set(runtimeOf(world).roster.homes.all.flatMap(({ pool }) => [...pool.compiled.sources.keys()]))
  for (const name of names) {
    const document = documents.find((each) => each.name === name)
    if (document) for (const used of treesUsedBy(document)) names.add(used)
  }
  return documents.filter(({ name }) => names.has(name))
}
