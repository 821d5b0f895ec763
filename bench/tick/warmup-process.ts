// Plays one scene from a cold start, and answers with the milliseconds of each frame.
import { setTimeout } from 'node:timers/promises'
import { query } from 'bitecs'
import { createGame } from '../../src/game/game.ts'
import { distanceBetween, KINDS } from '../../src/game/world.ts'
import { millisecondsOf } from '../stopwatch.ts'
import { hordetree } from './contestants/hordetree.ts'
import { huge, large } from './workloads/branching.ts'
import { act, ask, selector, sequence, type Workload } from './workloads/workload.ts'

export interface Play {
  scene: keyof typeof SCENES
  agents: number
  frames: number
  frameMs: number
  /** The frame from which some agents take a branch that nobody has taken before. */
  surpriseAt: number
}

interface Scene {
  step(): void
  surprise(): void
  /** Whether the new branch has been taken. */
  isSurprised(): boolean
}

/** The workload's tree, after a branch that one agent in a hundred takes once the alarm is up. */
function withAlarm(workload: Workload): Scene {
  const alarm = new Uint8Array(workload.agents + 1)
  const hidden = new Uint8Array(workload.agents + 1)
  const step = hordetree('generated')({
    ...workload,
    shape: selector(sequence(ask('isAlarmed'), act('hide')), workload.shape),
    conditions: { ...workload.conditions, isAlarmed: (agent) => alarm[agent] === 1 },
    actions: { ...workload.actions, hide: (agent) => ++hidden[agent] % 16 === 0 },
  })
  function surprise(): void {
    for (let agent = 1; agent <= workload.agents; agent += 100) alarm[agent] = 1
  }
  return { step, surprise, isSurprised: () => hidden.some(Boolean) }
}

/** The player does nothing and cannot die, so no grunt is hurt. Then those near it are, and flee. */
function game(enemies: number): Scene {
  const played = createGame({ enemies, seed: 1 })
  const { world } = played
  const { Health, Enemy } = world
  const player = played.player.eid!
  const grunts = Array.from(query(world, [Enemy])).filter((eid) => KINDS[Enemy.kind[eid]] === 'grunt')
  let hurt: number[] = []
  let fled = 0
  function step(): void {
    Health.current[player] = 1e6
    played.step()
  }
  function surprise(): void {
    hurt = grunts.filter((eid) => distanceBetween(world, eid, player) < 15)
    for (const eid of hurt) Health.current[eid] = 10
    fled = world.entered.flee
  }
  return { step, surprise, isSurprised: () => hurt.length > 0 && world.entered.flee >= fled + hurt.length / 2 }
}

const SCENES = {
  large: (agents: number) => withAlarm(large(agents)),
  huge: (agents: number) => withAlarm(huge(agents)),
  game,
}

async function play({ scene, agents, frames, frameMs, surpriseAt }: Play): Promise<number[]> {
  const played = SCENES[scene](agents)
  const times: number[] = []
  for (let frame = 0; frame < frames; frame++) {
    if (frame === surpriseAt) played.surprise()
    times.push(millisecondsOf(() => played.step()))
    // V8 optimises on another thread, so the time between frames counts.
    await setTimeout(Math.max(0, frameMs - times[frame]))
  }
  if (!played.isSurprised()) throw new Error(`In ${scene}, nobody took the branch.`)
  return times
}

process.once('message', (request: Play) => void play(request).then((times) => process.send!(times)))
