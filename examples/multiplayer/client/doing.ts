import type { BehaviorReceiver } from 'hordetree'

/** By the ids of the trees' `activity` nodes. */
const COLOURS = new Map([
  ['attacking', '#ff5468'],
  ['fleeing', '#5ff0c0'],
  ['retreating', '#5ff0c0'],
  ['investigating', '#ffc247'],
  ['answering', '#ffc247'],
  ['patrolling', '#6ba2ff'],
])
const OTHER_COLOUR = '#8d9ab8'

export interface Doing {
  eid: number
  tree: string
  /** The name of the deepest active node. */
  label: string
  path: string
  colour: string
  keys: Record<string, unknown>
}

/** What each enemy in sight is doing, from nothing but its replicated path and keys. */
export const doingsIn = (receiver: BehaviorReceiver): Doing[] =>
  receiver
    .getAgents()
    .sort((a, b) => a - b)
    .map((eid) => {
      const path = receiver.getActivePath(eid)
      const tip = path.at(-1)
      return {
        eid,
        tree: receiver.getTreeName(eid)!,
        label: tip?.label ?? tip?.id ?? 'Deciding',
        path: path.map(({ id }) => id).join(' › '),
        colour: path.map(({ id }) => COLOURS.get(id)).findLast(Boolean) ?? OTHER_COLOUR,
        keys: receiver.readBlackboard(eid),
      }
    })
