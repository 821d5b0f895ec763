const FRAME_MS = 1000 / 60

/**
 * Keeps `requestAnimationFrame` callbacks waiting while `isHeld`, and takes that time out of their timestamps. It is
 * taken out of `performance.now()` too, as games compare the two.
 */
export function holdFrames(isHeld: () => boolean): void {
  const request = requestAnimationFrame.bind(globalThis)
  const cancel = cancelAnimationFrame.bind(globalThis)
  const realNow = performance.now.bind(performance)
  /** The browser's present id of each callback that has had to wait, by the id that the game has. */
  const waiting = new Map<number, number>()
  let frame = { time: realNow(), isHeld: false }
  let heldMs = 0

  /** Decided once a frame, so that the frame in which a breakpoint is hit is still drawn. */
  function beginFrame(time: number): void {
    const wasHeld = frame.isHeld
    const sinceLast = time - frame.time
    frame = { time, isHeld: isHeld() }
    if (frame.isHeld) heldMs += sinceLast
    else if (wasHeld) heldMs += sinceLast - FRAME_MS
  }

  globalThis.requestAnimationFrame = (callback) => {
    const id = request(function runOrWait(time): void {
      if (time !== frame.time) beginFrame(time)
      if (frame.isHeld) return void waiting.set(id, request(runOrWait))
      waiting.delete(id)
      callback(time - heldMs)
    })
    return id
  }
  globalThis.cancelAnimationFrame = (id) => {
    cancel(waiting.get(id) ?? id)
    waiting.delete(id)
  }
  performance.now = () => realNow() - heldMs
}
