import type { Debugger } from '../../debug/debugger.ts'
import type { Link } from '../../debug/link/link.ts'
import { holdFrames } from './hold-frames.ts'

/**
 * Returns a function that lets editors find a world, and pause the page for it. It takes the game's own copies of the
 * two functions, which Vite may have bundled.
 */
export function editorLinks(
  attachDebugger: (world: object) => Debugger,
  connectEditor: (world: object) => Link,
): (world: object) => void {
  const open = new Map<Link, Debugger>()
  let areFramesOurs = false
  let replaysSeen = 0

  const isHeld = (): boolean => [...open].some(([{ options }, { isPaused }]) => isPaused && !options.handlesPause)

  /**
   * A seek leaves the picture of another tick. And any replay moves the clock on: a frame that is still paused takes up
   * that time, which would else be the `dt` of the first frame after the pause.
   */
  function wantsRedraw(): boolean {
    const before = replaysSeen
    replaysSeen = [...open.values()].reduce((sum, { replays }) => sum + replays, 0)
    return replaysSeen !== before
  }

  return (world) => {
    const link = connectEditor(world)
    const reference = new WeakRef(world)
    link.onOpenChange((isOpen) => {
      if (!isOpen) return void open.delete(link)
      open.set(link, attachDebugger(reference.deref()!))
      // A shared worker has no frames.
      if (areFramesOurs || !('requestAnimationFrame' in globalThis) || link.options.handlesPause) return
      areFramesOurs = true
      holdFrames(isHeld, wantsRedraw)
    })
  }
}
