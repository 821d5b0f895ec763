import { named } from '../edits/links.ts'
import { moveBoxes, reparent } from '../edits/rearrange.ts'
import { BOX, flowOf, type Point } from '../layout.ts'
import { branchOf, outlineOf, type Item, type Outline } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { edit } from './history.ts'
import { openTree, placesIn, tell, type Change } from './state.ts'

/** Places of boxes, by their nodes' ids. */
type Places = ReadonlyMap<string, Point>

export const isLoose = (item: Item, { root }: Outline): boolean => !item.parent && item !== root

/** The box that a single held one is over, by its centre. */
export function landingOf(held: Places, places: Places, { items }: Outline): { item: Item; under: Item } | undefined {
  if (held.size !== 1) return undefined
  const [[id, at]] = held
  const item = items.get(id)
  if (!item) return undefined
  const own = new Set(branchOf(item))
  for (const [other, { x, y }] of places) {
    const under = items.get(other)!
    if (Math.abs(at.x - x) < BOX.width / 2 && Math.abs(at.y - y) < BOX.height / 2 && !own.has(under))
      return { item, under }
  }
  return undefined
}

/** Whether a box stands before a sibling that runs earlier, or behind one that runs later. */
function looksReordered(item: Item, places: Places, axis: keyof Point): boolean {
  const siblings = item.parent?.children ?? []
  const index = siblings.indexOf(item)
  return siblings.some(({ id }, other) => (places.get(id)![axis] - places.get(item.id)![axis]) * (other - index) < 0)
}

/** The end of a drag. It can connect a loose box, but never changes the parent or the priority of any other. */
export const dropBoxes =
  (held: Places): Change =>
  (state) => {
    const outline = outlineOf(openTree(state)!)
    const before = placesIn(state)
    const landing = landingOf(held, before, outline)
    if (landing) {
      const { item, under } = landing
      if (!isLoose(item, outline))
        throw new Refusal(`To give ${named(item)} another parent, drag a link from that parent's handle onto it.`)
      return edit('Connect', (draft, types) => {
        delete draft.nodes[item.index].position
        return reparent([item.id], under.id)(draft, types)
      })(state)
    }

    const moved = edit('Move boxes', moveBoxes(held))(state)
    const after = placesIn(moved)
    const axis = flowOf(outline) === 'right' ? 'y' : 'x'
    const passed = [...held.keys()]
      .map((id) => outline.items.get(id)!)
      .find((item) => looksReordered(item, after, axis) && !looksReordered(item, before, axis))
    if (!passed) return moved
    const number = passed.parent!.children.indexOf(passed) + 1
    return tell(`${named(passed)} is still number ${number}. Right-click it to run it earlier or later.`)(moved)
  }
