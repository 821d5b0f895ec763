import type { Vec2 } from '../../../../engine/index.ts'
import { cos, hypot, sin } from '../../../../engine/base/index.ts'
import type { Fields } from '../fields.ts'

export type Outline = readonly Vec2[]
export type Move = (point: Vec2) => Vec2

/** An outline, and the area inside it. */
export interface Patch {
  area: string
  outline: Outline
}

export const moved = (patches: readonly Patch[], move: Move): Patch[] =>
  patches.map(({ area, outline }) => ({ area, outline: outline.map(move) }))

export const box = (width: number, height: number): Outline => [
  { x: 0, y: 0 },
  { x: width, y: 0 },
  { x: width, y: height },
  { x: 0, y: height },
]

/**
 * A polygon whose sides touch the curve from outside, so a body that clears it clears the curve. Its corners are within
 * about a pixel.
 */
function roundedBox(width: number, height: number, radius: Vec2): Outline {
  const perQuarter = Math.min(32, Math.max(2, Math.ceil(0.7 * Math.sqrt(Math.max(radius.x, radius.y)))))
  const step = Math.PI / 2 / perQuarter
  const reach = 1 / cos(step / 2)
  return Array.from({ length: 4 * perQuarter }, (_, corner) => {
    const [x, y] = [cos((corner + 0.5) * step) * reach, sin((corner + 0.5) * step) * reach]
    return {
      x: (x > 0 ? width - radius.x : radius.x) + x * radius.x,
      y: (y > 0 ? height - radius.y : radius.y) + y * radius.y,
    }
  })
}

/** A strip for each segment of a polyline. Strips extend past their ends, so that no corner has a gap. */
function strips(points: Outline, width: number): Outline[] {
  return points.slice(1).flatMap((to, index) => {
    const from = points[index]
    const length = hypot(to.x - from.x, to.y - from.y)
    if (length === 0) return []
    const [x, y] = [((to.x - from.x) / length) * (width / 2), ((to.y - from.y) / length) * (width / 2)]
    return [
      [
        { x: from.x - x + y, y: from.y - y - x },
        { x: to.x + x + y, y: to.y + y - x },
        { x: to.x + x - y, y: to.y + y + x },
        { x: from.x - x - y, y: from.y - y + x },
      ],
    ]
  })
}

function isOnOneLine(points: Outline): boolean {
  const [a] = points
  const b = points.find(({ x, y }) => x !== a.x || y !== a.y)
  return !b || points.every(({ x, y }) => (b.x - a.x) * (y - a.y) === (b.y - a.y) * (x - a.x))
}

/** The transform from an object's own axes to its layer's. An object rotates clockwise about its x and y. */
export function placeOf(object: Fields): Move {
  const [left, top, degrees] = [object.number('x'), object.number('y'), object.number('rotation', 0)]
  const tidy = (value: number): number => (degrees % 90 === 0 ? Math.round(value) : value)
  const radians = ((degrees % 360) * Math.PI) / 180
  const [along, across] = [tidy(cos(radians)), tidy(sin(radians))]
  return ({ x, y }) => ({ x: left + x * along - y * across, y: top + x * across + y * along })
}

function ownOutlines(object: Fields, lineWidth: number): Outline[] {
  const pointsOf = (name: string): Outline =>
    object.parts(name, 'point').map((point) => ({ x: point.number('x'), y: point.number('y') }))
  if (object.json.point === true || object.has('text')) return []
  if (object.has('polyline')) return strips(pointsOf('polyline'), lineWidth)
  if (object.has('polygon')) {
    const corners = pointsOf('polygon')
    return isOnOneLine(corners) ? strips(corners, lineWidth) : [corners]
  }
  const [width, height] = [object.number('width'), object.number('height')]
  if (width === 0 || height === 0) return strips(box(width, height).slice(0, 3), lineWidth)
  if (object.json.ellipse === true) return [roundedBox(width, height, { x: width / 2, y: height / 2 })]
  const radius = Math.min(width, height) / 2
  return [object.json.capsule === true ? roundedBox(width, height, { x: radius, y: radius }) : box(width, height)]
}

/** The patches that an object other than a tile covers in its layer. A point or a text covers nothing. */
export function patchesOfShape(object: Fields, area: string, lineWidth: number): Patch[] {
  const patches = ownOutlines(object, lineWidth).map((outline) => ({ area, outline }))
  return moved(patches, placeOf(object))
}
