import { rounded } from './format.ts'
import type { Report } from './suite.ts'

type Read = (report: Report) => string | undefined

const target =
  (name: RegExp): Read =>
  ({ targets }) =>
    targets.filter((each) => name.test(each.name)).map(({ figure, unit }) => rounded(figure) + unit)[0]

const cells =
  (unit: string, ...places: [row: string, column: string][]): Read =>
  ({ table }) => {
    const values = places.map(([row, column]) => table[row]?.[column])
    return values.every((value) => typeof value === 'number') ? `${values.map(rounded).join(', ')} ${unit}` : undefined
  }

const NS = 'ns for each agent'

/** The figures that the manual takes from the suites whose tables it does not show. */
export const FIGURES: [measure: string, suite: string, read: Read][] = [
  ['120 nodes: speed against the fastest peer', 'large', target(/^120 nodes: speed/)],
  ['11 nodes in Chromium: speed against the fastest peer', 'chromium', target(/\d: speed against/)],
  ['11 nodes under a `reactiveSelector`: cost against a state machine', 'reactive', target(/state machine/)],
  ['1,000,000 agents: cost for each against 10,000', 'million', target(/cost for each/)],
  ['120 nodes, a new process: seconds until the tick is warm', 'warmup', cells('s', ['120 nodes', 'Warm after, s'])],
  [
    '120 nodes: a tick for each agent, and with an interval of 4',
    'less',
    cells('ns', ['every agent', NS], ['interval of 4', NS]),
  ],
  ['200,000 who wait: speed with sleep against none', 'sleep', target(/idlers/)],
  ['50,000 on patrol: speed with sleep against none', 'sleep', target(/patrols/)],
  ['30,000 in two armies: senses against navigation', 'senses', target(/against navigation/)],
  ['A long search through rooms: speed against Detour', 'levels', target(/rooms: speed against Detour/)],
  ['The same through a maze', 'levels', target(/maze: speed against Detour/)],
  [
    'The game of 10,000: capture, restore and hash',
    'state',
    cells('ms', ['Whole game', 'capture, ms'], ['Whole game', 'restore, ms'], ['Whole game', 'hash, ms']),
  ],
  [
    'Replication: changes sent in each tick, for each agent and second',
    'replication',
    cells('B', ['all: changes, each tick', 'B for each agent and second']),
  ],
  ['11 nodes: cost with the debugger counting and tracing', 'debug', target(/^11 nodes: cost with counts/)],
  ['The same after it has left', 'debug', target(/^11 nodes: cost after/)],
  [
    'The editor: a frame of dragging the root of 500 nodes, and the drop',
    'dragging',
    cells('ms', ['500 nodes', 'ms a frame'], ['500 nodes', 'ms to drop']),
  ],
]
