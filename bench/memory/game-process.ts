// Prints the bytes that the demo's game holds for each enemy, by part.
import { createNavigation, createPerception, navMeshFromPlan } from 'hordetree/navigation'
import { runtimeOf } from '../../src/engine/runtime/index.ts'
import { floorPlanOf } from '../../src/game/arena.ts'
import { AGENT_RADII } from '../../src/game/game.ts'
import { held } from './held.ts'
import { playedGame } from './played-game.ts'

const [enemies, frames] = process.argv.slice(2).map(Number)

// So that the machine code is not counted.
playedGame(100, frames)
const game = held(() => playedGame(enemies, frames))
const { world, arena } = game.made

// The parts are made once more, each by itself.
const level = held(() => navMeshFromPlan(floorPlanOf(arena), { up: 'y', agentRadii: AGENT_RADII }))
const navigation = held(() => createNavigation({ navMesh: level.made, position: world.Position }))
const perception = held(() => createPerception(navigation.made))
const agents = runtimeOf(world).roster.order.reduce((sum, { pool }) => sum + pool.capacity * pool.bytesPerSlot, 0)
const rest = (kind: 'heap' | 'buffers'): number => game[kind] - level[kind] - navigation[kind] - perception[kind]

const bytes = {
  'The level': level.all,
  Navigators: navigation.all,
  Senses: perception.all,
  Agents: agents,
  "Other arrays: grids, searches, the game's components": rest('buffers') - agents,
  "Other objects: mostly bitECS's entities": rest('heap'),
  'The whole game': game.all,
}
console.log(JSON.stringify(Object.entries(bytes).map(([part, all]) => [part, all / enemies])))
