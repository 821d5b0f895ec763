import type { Debugger } from 'hordetree/debug'
import { FRAME_SECONDS } from '../game/game.ts'

/** A machine that cannot keep up runs the game slower, rather than falling ever further behind. */
const MOST_STEPS_IN_A_FRAME = 3

/** Decides when the game steps. The debugger holds the pause, so that buttons, the editor and breakpoints share one. */
export class Clock {
  private stepsAsked = 0
  private stepsOwed = 0

  constructor(
    readonly debug: Debugger,
    private readonly step: () => void,
  ) {}

  togglePause(): void {
    if (this.debug.isPaused) this.debug.resume()
    else this.debug.pause()
  }

  /** Pauses, and takes one step at the next `advance`. */
  askForStep(): void {
    this.debug.pause()
    this.stepsAsked++
  }

  advance(seconds: number): void {
    const { debug } = this
    for (; this.stepsAsked > 0; this.stepsAsked--) {
      debug.step()
      this.step()
    }
    this.stepsOwed = debug.isPaused ? 0 : Math.min(MOST_STEPS_IN_A_FRAME, this.stepsOwed + seconds / FRAME_SECONDS)
    // Rounding keeps a 60 Hz screen at one step for each frame, despite jitter in its clock.
    for (; this.stepsOwed >= 0.5 && !debug.isPaused; this.stepsOwed--) this.step()
  }
}
