import { useReactFlow, type Viewport } from '@xyflow/react'
import { useEffect, useEffectEvent, useImperativeHandle, useRef, useState, type RefObject } from 'react'
import { isEqual } from '../../model/is-equal.ts'
import { type Point } from '../../model/layout.ts'
import { placesIn, type State } from '../../model/session/state.ts'
import { useShell } from '../shell.ts'
import { approach, frame, LEAST_ZOOM, READABLE_ZOOM, type Size } from './framing.ts'

/** Frames each tree when it is first shown, remembers where it was left, and follows what is sought. */
export function useCamera(
  element: RefObject<HTMLElement | null>,
  { path, sought, selected }: State,
  places: ReadonlyMap<string, Point>,
): void {
  const { session, canvas } = useShell()
  const { getViewport, setViewport, getZoom, zoomTo, viewportInitialized } = useReactFlow()
  const leftViews = useRef(new Map<string | undefined, Viewport>()).current

  // In a panel that starts out closed, there is nothing to fit a tree into yet.
  const [hasRoom, setHasRoom] = useState(false)
  const onResize = useEffectEvent((before: Size, after: Size) => {
    const viewport = getViewport()
    const place = selected.length > 0 ? places.get(selected.at(-1)!) : undefined
    // What was in view stays so when the problems or the debugger take room: the selection, or an untouched frame.
    const viewIn = (size: Size): Viewport =>
      place ? approach(place, viewport, size) : frame([...places.values()], size, READABLE_ZOOM)
    if (isEqual(viewIn(before), viewport)) void setViewport(viewIn(after))
  })
  useEffect(() => {
    let size: Size | undefined
    const observer = new ResizeObserver(([{ target }]) => {
      const { clientWidth, clientHeight } = target
      if (clientWidth === 0) return
      if (size) onResize(size, { clientWidth, clientHeight })
      size = { clientWidth, clientHeight }
      setHasRoom(true)
    })
    observer.observe(element.current!)
    return () => observer.disconnect()
  }, [element])
  const isReady = hasRoom && viewportInitialized

  const enter = useEffectEvent(() => {
    void setViewport(leftViews.get(path) ?? frame([...places.values()], element.current!, READABLE_ZOOM))
    return () => void leftViews.set(path, getViewport())
  })
  useEffect(() => (isReady ? enter() : undefined), [path, isReady])

  const follow = useEffectEvent(() => {
    const place = sought && places.get(sought.id)
    if (place) void setViewport(approach(place, getViewport(), element.current!))
  })
  useEffect(() => (isReady ? follow() : undefined), [sought, isReady])

  useImperativeHandle(canvas, () => ({
    focus: () => element.current!.focus(),
    zoomBy: (factor) => void zoomTo(getZoom() * factor),
    fit() {
      // An edit may have just been made, and not drawn yet.
      void setViewport(frame([...placesIn(session.state).values()], element.current!, LEAST_ZOOM))
    },
  }))
}
