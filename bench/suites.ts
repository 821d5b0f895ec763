import { dragging } from './dragging/suite.ts'
import { drawing } from './drawing/suite.ts'
import { levels } from './levels/suite.ts'
import { crowds } from './navigation/suites/crowds.ts'
import { game } from './navigation/suites/game.ts'
import { kernel } from './navigation/suites/kernel.ts'
import { navigation } from './navigation/suites/navigation.ts'
import { soak } from './navigation/suites/soak.ts'
import { recorder } from './recorder/suite.ts'
import { replication } from './replication.ts'
import { rooms } from './rooms/suite.ts'
import { senses } from './senses/suite.ts'
import { sleep } from './sleep/suite.ts'
import { spikes } from './spikes/suite.ts'
import { memory } from './memory/suite.ts'
import { state } from './state.ts'
import type { Suite } from './suite.ts'
import { chromium } from './tick/suites/chromium.ts'
import { costs } from './tick/suites/costs.ts'
import { debug } from './tick/suites/debug.ts'
import { large, reactive, small } from './tick/suites/rivals.ts'
import { less, many, million, size } from './tick/suites/scale.ts'
import { warmup } from './tick/suites/warmup.ts'

/** In the order in which they run, by the names that select them. */
export const SUITES: Record<string, [title: string, suite: Suite]> = {
  small: ['An 11-node tree', small],
  reactive: ['The same with reactive priorities', reactive],
  large: ['120 nodes with 60 different leaves', large],
  many: ['20 trees in one world', many],
  million: ['A million agents', million],
  size: ['2,000 nodes', size],
  warmup: ['The first seconds, and the first use of a branch', warmup],
  less: ['Intervals, tiers and a budget', less],
  sleep: ['Agents that sleep', sleep],
  costs: ['Compiling, spawning and memory', costs],
  debug: ['Under the debugger', debug],
  chromium: ['The tick in Chromium', chromium],
  navigation: ["10,000 walkers, beside Detour's Crowd", navigation],
  crowds: ["How crowds keep apart, beside Detour's Crowd", crowds],
  kernel: ["20,000 walkers on WebAssembly, on the reference and in Detour's Crowd", kernel],
  levels: ['Tile maps: builds, trips, long searches beside navcat and Detour, and frames', levels],
  senses: ['Two armies that all look', senses],
  game: ['The whole game', game],
  spikes: ['Waves, new goals and doors in the whole game', spikes],
  memory: ['Memory, with 50,000 enemies', memory],
  drawing: ["Drawing the demo's game in Chromium, beside simulating it", drawing],
  dragging: ["Dragging a tree's root in the editor", dragging],
  state: ['Rollback, saves and reloads, with 10,000 enemies', state],
  recorder: ['Recording and replaying 10,000 enemies', recorder],
  soak: ['Memory over 30 simulated minutes', soak],
  replication: ['Sending the game to a client', replication],
  rooms: ['Rooms of the multiplayer example on one core, and bytes for each client', rooms],
}
