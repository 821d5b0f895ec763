import type { Runtime } from '../../engine/runtime/index.ts'
import { Timeline } from '../timeline.ts'
import { WorldWatch, type Ear } from '../watch/world-watch.ts'

// How recorded and replayed frames get along with a debugger, which the world may or may not have.

export const watchOf = ({ observer }: Runtime): WorldWatch | undefined => observer as WorldWatch | undefined

/** Runs one of the game's frames. A pause that is asked for meanwhile begins at its end. */
export function asWholeFrame(runtime: Runtime, tick: number, frame: () => void): void {
  const watch = watchOf(runtime)
  if (!watch) return frame()
  const { pause } = watch
  // Its records were numbered before this recorder began.
  if (watch.tick > tick && watch.timeline) watch.timeline = new Timeline(runtime, watch.timeline.subject)
  watch.tick = tick
  watch.frame = tick + 1
  pause.isPutOff = true
  try {
    frame()
  } finally {
    watch.frame = undefined
    pause.isPutOff = false
    pause.isWanted ||= watch.isStepping
    watch.isStepping = false
    if (pause.isWanted) pause.set(true)
  }
}

/** Meanwhile the debugger holds no tick back, springs no breakpoint and traces nobody. */
export function unwatched<Result>(runtime: Runtime, replay: () => Result): Result {
  const watch = watchOf(runtime)
  if (!watch) return replay()
  const { pause, timeline, tick, isStepping } = watch
  const { isOn, isWanted } = pause
  watch.beginReplay()
  Object.assign(pause, { isOn: false, isWanted: false, isPutOff: true })
  Object.assign(watch, { timeline: undefined, isStepping: false, isReplaying: true })
  watch.configure()
  try {
    return replay()
  } finally {
    Object.assign(pause, { isOn, isWanted, isPutOff: false })
    Object.assign(watch, { timeline, tick, isStepping, isReplaying: false })
    watch.configure()
  }
}

/** Inside `unwatched`: the ear hears the ticks of this replay. */
export function heardBy<Result>(runtime: Runtime, ear: Ear, replay: () => Result): Result {
  const attached = watchOf(runtime)
  const watch = attached ?? Object.assign(new WorldWatch(runtime), { isReplaying: true })
  watch.ear = ear
  watch.configure()
  try {
    return replay()
  } finally {
    watch.ear = undefined
    if (attached) watch.configure()
    else watch.release()
  }
}

/** Gives the traced agent a new timeline, with the ticks that lead up to the one that a seek goes to. */
export class Retrace {
  private readonly timeline: Timeline | undefined

  constructor(private readonly runtime: Runtime) {
    const subject = watchOf(runtime)?.timeline?.subject
    this.timeline = subject && new Timeline(runtime, subject)
  }

  /** Inside `unwatched`. */
  during(from: number, replay: (afterFrame?: (tick: number) => void) => void): void {
    const watch = watchOf(this.runtime)
    if (!watch || !this.timeline) return replay()
    Object.assign(watch, { timeline: this.timeline, frame: from + 1 })
    watch.configure()
    try {
      replay((tick) => (watch.frame = tick + 1))
    } finally {
      watch.timeline = watch.frame = undefined
      watch.configure()
    }
  }

  /** The seek has succeeded. */
  show(tick: number): void {
    const watch = watchOf(this.runtime)
    if (!watch) return
    Object.assign(watch, { timeline: this.timeline, tick })
    watch.breakpoints.hit = undefined
    watch.configure()
  }
}
