import { messageOf, type Document } from '../../../engine/base/index.ts'
import { reloadTree } from '../../../engine/live/index.ts'
import type { Ear } from '../../watch/world-watch.ts'
import { endOf, type Frame, type Segment } from '../journal.ts'
import { Moment } from '../moment.ts'
import type { Player } from '../player.ts'
import { heardBy } from '../watching.ts'
import { carryOver, rowsOf } from './carry-over.ts'
import type { Side } from './node-times.ts'

export interface Audience {
  ear?: Ear
  /** The world is at that tick, with the edit if this is the edited run. */
  begin?(tick: number): void
  /** True ends the run there. */
  afterFrame(tick: number, frame: Frame): boolean | void
}

/** The recorded run and the edited one, which take turns in the one world, a segment at a time. */
export class Runs {
  /** Of the segment whose turn it is. */
  place: number
  private readonly firstPlace: number
  /** The edited run at the start of that segment, unless it is the first. */
  private readonly edited: Moment

  constructor(
    private readonly player: Player,
    private readonly edits: readonly Document[],
    private readonly from: number,
  ) {
    this.place = this.firstPlace = player.journal.placeOf(from + 1)
    this.edited = new Moment(player.list)
  }

  get progress(): number {
    return (this.place - this.firstPlace) / (this.player.journal.segments.length - this.firstPlace)
  }

  play(side: Side, audience: Audience): void {
    const { player, place } = this
    const segment = player.journal.segments[place]
    const from = Math.max(this.from, segment.start)
    if (side === 'edited' && place > this.firstPlace) this.edited.restore()
    else player.replay(player.open(place), segment.start, from)
    const playOn = (): boolean => {
      if (side === 'edited' && place === this.firstPlace) reloadTree(player.world, this.edits)
      audience.begin?.(from)
      for (let tick = from + 1; tick <= endOf(segment); tick++) {
        if (side === 'edited') this.runEdited(segment, tick)
        else player.replay(segment, tick - 1, tick)
        if (audience.afterFrame(tick, segment.frames[tick - segment.start - 1])) return false
      }
      return true
    }
    const isWhole = audience.ear ? heardBy(player.runtime, audience.ear, playOn) : playOn()
    if (isWhole && side === 'recorded') player.checkEnd(place)
  }

  /**
   * The edited run has just played its segment whole. False if there is no next one, or if the game was changed from
   * outside before it and the runs are no longer `alike`, so that the change means nothing to the edited one.
   */
  advance(areAlike: boolean): boolean {
    const { player, edits, edited } = this
    const { world, runtime } = player
    const [segment, next] = player.journal.segments.slice(this.place, this.place + 2)
    if (!next) return false
    edited.capture()
    if (next.isCut) {
      const editedRows = rowsOf(runtime)
      const goToEnd = (): void => player.replay(player.open(this.place), segment.start, endOf(segment))
      goToEnd()
      if (player.isOnlyReloads(next)) {
        edited.restore()
        // Of two revisions in one reload, the later counts.
        for (const reload of next.reloads) reloadTree(world as never, [...reload, ...edits])
      } else {
        if (!areAlike) return false
        if (next.reloads.length > 0) goToEnd()
        reloadTree(world, edits)
        const base = rowsOf(runtime)
        next.keyframe!.restore()
        reloadTree(world, edits)
        carryOver(runtime, base, editedRows)
      }
      edited.capture()
    }
    this.place++
    return true
  }

  private runEdited(segment: Segment, tick: number): void {
    try {
      this.player.runFrame(segment, tick)
    } catch (cause) {
      throw new Error(`With the edit, tick ${tick} throws. ${messageOf(cause)}`, { cause })
    }
  }
}
