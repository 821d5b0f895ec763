import { query } from 'bitecs'
import { hashState } from 'hordetree'
import { runAutopilot } from './autopilot.ts'
import { createGame, FRAME_SECONDS, SYSTEMS, type Game, type GameOptions } from './game.ts'
import { positionOf, type Activity } from './world.ts'

/** So many take about 2 GB, of which under 1 GB is on the heap that Node limits. */
export const MOST_SIMULATED = 1_000_000

export interface Report {
  enemies: number
  seconds: number
  seed: number
  arenaMetres: number
  frameMs: { p50: number; p99: number }
  /** The mean for each frame. */
  systemMs: Game['systemMs']
  /** Enemies that end up anywhere but on ground that can be reached from the player's start. */
  offMesh: number
  entered: Record<Activity, number>
  kills: number
  playerDeaths: number
  hash: string
}

function countOffMesh({ world, arena }: Game): number {
  const isOff = (eid: number): boolean =>
    !world.navigation.navMesh.nearestPoint(positionOf(world, eid), 0.02, arena.start)
  return Array.from(query(world, [world.Enemy])).filter(isOff).length
}

const rounded = (ms: number): number => Number(ms.toFixed(3))

/** Runs the game without a screen, with the scripted player. */
export async function simulate(
  { seconds, ...options }: GameOptions & { seconds: number },
  onFrame: (game: Game) => void = () => {},
): Promise<Report> {
  const game = createGame(options)
  const frameMs = new Float64Array(Math.max(1, Math.round(seconds / FRAME_SECONDS)))
  const systemMs = { ...game.systemMs }
  for (let frame = 0; frame < frameMs.length; frame++) {
    const began = performance.now()
    runAutopilot(game)
    game.step()
    frameMs[frame] = performance.now() - began
    for (const name of SYSTEMS) systemMs[name] += game.systemMs[name]
    onFrame(game)
  }
  for (const name of SYSTEMS) systemMs[name] = rounded(systemMs[name] / frameMs.length)
  frameMs.sort()
  const percentile = (share: number): number => rounded(frameMs[Math.ceil(share * frameMs.length) - 1])
  return {
    enemies: query(game.world, [game.world.Enemy]).length,
    seconds,
    seed: options.seed,
    arenaMetres: game.arena.size,
    frameMs: { p50: percentile(0.5), p99: percentile(0.99) },
    systemMs,
    offMesh: countOffMesh(game),
    entered: game.world.entered,
    kills: game.kills,
    playerDeaths: game.player.deaths,
    hash: hashState(game.world, { include: game.include }).toString(16).padStart(8, '0'),
  }
}
