import { hierarchy, tree } from 'd3-hierarchy'
import type { Item, Outline } from './outline.ts'

export interface Point {
  x: number
  y: number
}

/** The way from a parent to its children. */
export type Flow = 'right' | 'down'

export const BOX = { width: 172, height: 78 }

/** From box to box, `along` the flow and `across` it. */
const PITCH: Record<Flow, { along: number; across: number }> = {
  right: { along: BOX.width + 36, across: BOX.height + 16 },
  down: { along: BOX.height + 52, across: BOX.width + 20 },
}

const pointAt = (flow: Flow, along: number, across: number): Point =>
  flow === 'right' ? { x: along, y: across } : { x: across, y: along }

export const stepOf = (flow: Flow): Point => pointAt(flow, PITCH[flow].along, 0)

/** Trees are wider than deep, so they flow right, unless the file's own positions were clearly made top-down. */
export function flowOf({ items }: Outline): Flow {
  let [down, right, placed] = [0, 0, 0]
  for (const { node, parent } of items.values()) {
    const [to, from] = [node.position, parent?.node.position]
    if (to) placed++
    if (to && from && to.y - from.y >= BOX.height / 2) down++
    if (to && from && to.x - from.x >= BOX.width / 2) right++
  }
  return placed * 2 > items.size && down > right ? 'down' : 'right'
}

const overlap = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) < BOX.width && Math.abs(a.y - b.y) < BOX.height

/** Taken spots, in strips that run along the flow and are one box thick, so that a look reads only those nearby. */
class Obstacles {
  private readonly strips = new Map<number, Point[]>()

  constructor(private readonly flow: Flow) {}

  add(spot: Point): void {
    const strip = this.stripOf(spot)
    if (!this.strips.has(strip)) this.strips.set(strip, [])
    this.strips.get(strip)!.push(spot)
  }

  cover(spot: Point): boolean {
    const strip = this.stripOf(spot)
    return [strip - 1, strip, strip + 1].some((each) => this.strips.get(each)?.some((other) => overlap(spot, other)))
  }

  private stripOf({ x, y }: Point): number {
    return Math.floor(this.flow === 'right' ? y / BOX.height : x / BOX.width)
  }
}

/** The trees of the forest, one after the other, as if no node had a position. Parents come before their children. */
function tidyPlaces({ tops }: Outline, collapsed: ReadonlySet<string>, flow: Flow): Map<Item, Point> {
  const { along, across } = PITCH[flow]
  const arrange = tree<Item>()
    .nodeSize([across, along])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.15))
  const places = new Map<Item, Point>()
  let end: number | undefined
  for (const top of tops) {
    const boxes = arrange(
      hierarchy(top, ({ id, children }) => (collapsed.has(id) ? undefined : children)),
    ).descendants()
    const offsets = boxes.map(({ x }) => x)
    const shift = end === undefined ? 0 : end + 1.5 * across - Math.min(...offsets)
    for (const { data, x, y } of boxes) places.set(data, pointAt(flow, y, Math.round(x + shift)))
    if (end === undefined || !top.node.position) end = Math.max(...offsets) + shift
  }
  return places
}

/** Where each box that shows stands. One without a position keeps its tidy distance from its parent. */
export function layOut(outline: Outline, collapsed: ReadonlySet<string>): Map<string, Point> {
  const flow = flowOf(outline)
  const tidy = tidyPlaces(outline, collapsed, flow)
  const aside = pointAt(flow, 0, PITCH[flow].across / 4)
  const obstacles = new Obstacles(flow)
  for (const { node } of tidy.keys()) if (node.position) obstacles.add(node.position)
  const places = new Map<string, Point>()
  for (const [{ id, node, parent }, place] of tidy) {
    const parentPlace = parent && places.get(parent.id)!
    const parentTidy = parent && tidy.get(parent)!
    if (node.position || !parentPlace || parentPlace === parentTidy) {
      places.set(id, node.position ?? place)
      continue
    }
    // Among boxes that were placed by hand, the tidy spot may be taken.
    const spot = { x: place.x + parentPlace.x - parentTidy!.x, y: place.y + parentPlace.y - parentTidy!.y }
    while (obstacles.cover(spot)) Object.assign(spot, { x: spot.x + aside.x, y: spot.y + aside.y })
    obstacles.add(spot)
    places.set(id, spot)
  }
  return places
}
