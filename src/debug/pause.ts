import type { Faults } from '../engine/runtime/index.ts'

/** Whether the behaviour system may tick, and who wants to know. */
export class Pause {
  isOn = false
  /** It begins once what is under way is over. */
  isWanted = false
  /** A recorder's frame is under way. It must run whole, or no replay would repeat it. */
  isPutOff = false
  readonly listeners = new Set<(isPaused: boolean) => void>()

  /** With `faults`, a listener's error is the game's, and cannot cut a tick or a removal short. */
  set(isOn: boolean, faults?: Faults): void {
    this.isWanted = false
    if (isOn === this.isOn) return
    this.isOn = isOn
    for (const listener of Array.from(this.listeners)) {
      // An earlier listener has changed it back, and all have heard of that.
      if (this.isOn !== isOn) return
      if (faults) faults.guard(() => listener(isOn))
      else listener(isOn)
    }
  }
}
