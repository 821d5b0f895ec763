import { isRecord } from '../../engine/base/index.ts'
import {
  addBehavior,
  createBehaviorSystem,
  type Pool,
  runtimeOf,
  compiledOf,
  type Tree,
} from '../../engine/runtime/index.ts'

const DT = 1 / 60

export interface SetupOptions {
  tree: Tree
  agents: number
  seed: number
}

/** Makes a world with a behaviour system and agents. `step` stands for the game's other systems. */
export type Setup = (options: SetupOptions) => Stage | Promise<Stage>

interface Stage {
  world: object
  step?: (dt: number) => void
}

export const emptyWorld: Setup = ({ tree, agents, seed }) => {
  const world = {}
  createBehaviorSystem(world, { seed, onLog() {} })
  for (let eid = 1; eid <= agents; eid++) addBehavior(world, eid, tree)
  return { world }
}

export interface Horde {
  pool: Pool
  /** Runs frames, and tells for each how long the behaviour system took and how many agents the tree had. */
  run(ticks: number): Promise<{ ms: number; agents: number }[]>
}

export async function createHorde(setup: Setup, options: SetupOptions): Promise<Horde> {
  const stage = await setup(options)
  if (!isRecord(stage) || !stage.world) throw new TypeError('"setup" must return { world } or { world, step }.')
  const { world, step } = stage
  const runtime = runtimeOf(world)
  const { pool } = runtime.roster.homeOf(compiledOf(options.tree))

  async function run(ticks: number): ReturnType<Horde['run']> {
    const frames = []
    while (frames.length < ticks) {
      const agents = pool.count
      if (agents === 0) throw new Error('No agent runs the tree. "setup" must add them, and replace those that go.')
      const began = performance.now()
      runtime.tick(world, DT)
      frames.push({ ms: performance.now() - began, agents })
      // Waiting also lets the promises of promise actions settle.
      await Promise.resolve(step?.(DT))
    }
    return frames
  }
  return { pool, run }
}
