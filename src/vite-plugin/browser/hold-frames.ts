const FRAME_MS = 1000 / 60

/**
 * Keeps `requestAnimationFrame` callbacks waiting while `isHeld`, and takes that time out of their timestamps. It is
 * taken out of `performance.now()` too, as games compare the two. Neither ever goes back.
 * `wantsRedraw` is asked once a frame, and lets that one through.
 */
export function holdFrames(isHeld: () => boolean, wantsRedraw?: () => boolean): void {
  const request = requestAnimationFrame.bind(globalThis)
  const cancel = cancelAnimationFrame.bind(globalThis)
  const realNow = performance.now.bind(performance)
  /** The browser's present id of each callback that has had to wait, by the id that the game has. */
  const waiting = new Map<number, number>()
  let frame = { time: realNow(), isHeld: false }
  let heldMs = 0
  let isStopped = false
  /** As the game has been told them: the last frame's time, and the latest time of all. */
  let stamp = frame.time
  let latest = stamp

  function startAt(time: number, realTime: number): void {
    heldMs = realTime - time
    isStopped = false
  }

  /** Decided once a frame, so that the frame in which a breakpoint is hit is still drawn. */
  function beginFrame(time: number): void {
    frame = { time, isHeld: !wantsRedraw?.() && isHeld() }
    if (frame.isHeld) return void (isStopped = true)
    if (isStopped) startAt(Math.max(latest, stamp + FRAME_MS), time)
    stamp = Math.max(stamp, time - heldMs)
    latest = Math.max(latest, stamp)
  }

  globalThis.requestAnimationFrame = (callback) => {
    const id = request(function runOrWait(time): void {
      if (time !== frame.time) beginFrame(time)
      if (frame.isHeld) return void waiting.set(id, request(runOrWait))
      waiting.delete(id)
      callback(stamp)
    })
    return id
  }
  globalThis.cancelAnimationFrame = (id) => {
    cancel(waiting.get(id) ?? id)
    waiting.delete(id)
  }
  performance.now = () => {
    if (isStopped) {
      const staysHeld = isHeld()
      startAt(staysHeld ? latest : latest + FRAME_MS, realNow())
      // It runs until this task ends, or a loop that waits for a time would hang the page.
      if (staysHeld) queueMicrotask(() => (isStopped = true))
    }
    return (latest = Math.max(latest, realNow() - heldMs))
  }
}
