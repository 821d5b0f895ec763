import type { Viewport } from '@xyflow/react'
import { BOX, type Point } from '../../model/layout.ts'

export const LEAST_ZOOM = 0.01
export const READABLE_ZOOM = 0.6
const MARGIN = 22
/** The buttons at the canvas's foot reach this far beyond the margin. */
const TOOLS_HEIGHT = 26

export const MINIMAP = { width: 132, height: 88 }
/** The corner that the minimap takes, with a gap around it. */
const CORNER = { x: MINIMAP.width + MARGIN, y: MINIMAP.height + MARGIN }

export interface Size {
  clientWidth: number
  clientHeight: number
}

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high)

function isUnderMinimap(place: Point, { x, y, zoom }: Viewport): boolean {
  const [left, top] = [x + place.x * zoom, y + place.y * zoom]
  return (
    Math.round(left) < CORNER.x &&
    Math.round(top) < CORNER.y &&
    left + BOX.width * zoom > 0 &&
    top + BOX.height * zoom > 0
  )
}

function fit(places: readonly Point[], clientWidth: number, clientHeight: number, leastZoom: number): Viewport {
  const spanOf = (
    axis: keyof Point,
    size: number,
    room: number,
  ): { start: number; length: number; first: number; room: number } => {
    const all = places.length > 0 ? places.map((place) => place[axis]) : [0]
    const start = Math.min(...all)
    return { start, length: Math.max(...all) + size - start, first: all[0] + size / 2, room: room - 2 * MARGIN }
  }
  const spans = [spanOf('x', BOX.width, clientWidth), spanOf('y', BOX.height, clientHeight)]
  const zoom = clamp(Math.min(...spans.map(({ length, room }) => room / length)), leastZoom, 1)
  const [x, y] = spans.map(({ start, length, first, room }) => {
    const spare = room - length * zoom
    return MARGIN - start * zoom + (spare >= 0 ? spare / 2 : clamp(room / 2 - (first - start) * zoom, spare, 0))
  })
  // A lone box stands at the left, since its tree will grow to the right.
  return { x: places.length <= 1 ? 2 * MARGIN - spans[0].start : x, y, zoom }
}

/** The whole tree or, if that takes less than `leastZoom`, the part around its first box. */
export function frame(places: readonly Point[], { clientWidth, clientHeight }: Size, leastZoom: number): Viewport {
  const fitFrom = (left: number, top: number): Viewport => {
    const { x, y, zoom } = fit(places, clientWidth - left, clientHeight - TOOLS_HEIGHT - top, leastZoom)
    return { x: x + left, y: y + top, zoom }
  }
  const whole = fitFrom(0, 0)
  const besideAndBelow = [fitFrom(CORNER.x - MARGIN, 0), fitFrom(0, CORNER.y - MARGIN)].sort((a, b) => b.zoom - a.zoom)
  return [whole, ...besideAndBelow].find((view) => !places.some((place) => isUnderMinimap(place, view))) ?? whole
}

/** Pans no further than it takes to show a box. From far out, it zooms in on it. */
export function approach(place: Point, { x, y, zoom }: Viewport, { clientWidth, clientHeight }: Size): Viewport {
  const show = (offset: number, at: number, size: number, room: number): number => {
    const [low, high] = [MARGIN - at * zoom, room - MARGIN - (at + size) * zoom]
    const isFar = offset < low - room / 2 || offset > high + room / 2
    return isFar ? (low + high) / 2 : clamp(offset, low, high)
  }
  if (zoom < READABLE_ZOOM / 2) {
    const centred = {
      x: (clientWidth - BOX.width) / 2 - place.x,
      y: (clientHeight - BOX.height) / 2 - place.y,
      zoom: 1,
    }
    return approach(place, centred, { clientWidth, clientHeight })
  }
  const view = {
    x: show(x, place.x, BOX.width, clientWidth),
    y: show(y, place.y, BOX.height, clientHeight - TOOLS_HEIGHT),
    zoom,
  }
  if (!isUnderMinimap(place, view)) return view
  const hasRoomBelow = CORNER.y + BOX.height * zoom <= clientHeight - MARGIN - TOOLS_HEIGHT
  return hasRoomBelow ? { ...view, y: CORNER.y - place.y * zoom } : { ...view, x: CORNER.x - place.x * zoom }
}
