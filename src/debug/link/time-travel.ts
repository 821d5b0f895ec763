import { recorderOf } from '../record/create.ts'
import { ReplayError } from '../record/errors.ts'
import type { WorldRecorder } from '../record/world-recorder.ts'

/** Where the world stands in its recording. */
export interface Position {
  tick: number
  firstTick: number
  lastTick: number
  /** In seconds, for each of the three. */
  time: number
  firstTime: number
  lastTime: number
  /** Some tree has been reloaded since this tick. */
  hasOlderTrees: boolean
  /** The world has been moved since the editor last asked. */
  hasJumped: boolean
  /** What the editor knows of ticks after this one is no longer the game's past. */
  voidAfter: number | undefined
}

/** One editor's moves through a world's recording. The game may start, stop or replace its recorder at any time. */
export class TimeTravel {
  private followed: WorldRecorder | undefined
  private stopListening: (() => void) | undefined
  /** This editor has put the world where it is. */
  private ownsPlace = false
  /** It has changed the world since, which another seek would undo. */
  private hasChangedWorld = false
  private isSeeking = false
  private hasJumped = false
  private voidAfter: number | undefined

  constructor(
    private readonly world: object,
    private readonly onJump: () => void,
  ) {}

  get recorder(): WorldRecorder {
    const recorder = this.follow()
    if (!recorder) throw new Error('The game has no recorder. Give its world one with createRecorder.')
    return recorder
  }

  get isInPast(): boolean {
    const recorder = this.follow()
    return recorder !== undefined && recorder.tick < recorder.lastTick
  }

  /** Tells of each jump only once. */
  takePosition(): Position | undefined {
    const recorder = this.follow()
    if (!recorder) return undefined
    const { tick, firstTick, lastTick, hasOlderTrees } = recorder
    const [time, firstTime, lastTime] = [tick, firstTick, lastTick].map((each) => recorder.timeOf(each))
    const { hasJumped, voidAfter } = this
    this.hasJumped = false
    this.voidAfter = undefined
    return { tick, firstTick, lastTick, time, firstTime, lastTime, hasOlderTrees, hasJumped, voidAfter }
  }

  /** Goes to the nearest kept tick, since the recording may have moved on while the editor's call was on its way. */
  seek(tick: number): void {
    const { recorder } = this
    this.isSeeking = true
    try {
      recorder.seek(Math.max(recorder.firstTick, Math.min(recorder.lastTick, tick)))
    } finally {
      this.isSeeking = false
    }
    this.ownsPlace = true
  }

  /** Gives a newly traced agent the ticks that led up to a past one. */
  retrace(): void {
    if (this.isInPast && this.ownsPlace && !this.hasChangedWorld) this.seek(this.recorder.tick)
  }

  /** The world is about to go on from its tick. */
  beginFuture(): void {
    const recorder = this.follow()
    if (!recorder) return
    this.voidAfter = Math.min(this.voidAfter ?? Infinity, recorder.tick)
    if (this.isInPast) recorder.useLatestTrees()
  }

  noteChange(): void {
    this.follow()?.noteChange()
    this.hasChangedWorld = true
  }

  /** A past that another went to is left to them, unless the game is about to go on and so drop the later ticks. */
  end(willResume: boolean): void {
    try {
      if (this.isInPast && (this.ownsPlace || willResume)) this.seek(Infinity)
    } catch (error) {
      // A loaded recording that does not repeat has no present to go to, and nobody is left to tell.
      if (!(error instanceof ReplayError)) throw error
    } finally {
      this.stopListening?.()
    }
  }

  private follow(): WorldRecorder | undefined {
    const recorder = recorderOf(this.world)
    if (recorder === this.followed) return recorder
    this.stopListening?.()
    this.stopListening = recorder?.onSeek(() => this.noteJump())
    this.followed = recorder
    this.noteJump()
    return recorder
  }

  private noteJump(): void {
    this.hasJumped = true
    this.hasChangedWorld = false
    this.onJump()
    if (this.isSeeking) return
    // The game may have loaded another recording.
    this.voidAfter = -1
    this.ownsPlace = false
  }
}
