import { addEntity, createWorld } from 'bitecs'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getPath,
  getTravelState,
  walkTo,
  type NavigationSystemOptions,
  type NavigationWorld,
  type NavMesh,
  type Point,
  type TravelState,
} from 'hordetree/navigation'
import { FRAME_SECONDS } from '../../src/game/game.ts'
import { centreOf, meshOf, RADIUS, type Grid } from './grids.ts'
import { clearanceAt, distanceBetween, type Trip } from './referee.ts'

export const FRAMES_IN_SECOND = Math.round(1 / FRAME_SECONDS)
const SPEED = 4
const STOP_DISTANCE = 0.05

/** Navigators on a fresh mesh of a grid, numbered from 0. */
export class Walkers {
  readonly navMesh: NavMesh
  readonly step: () => void
  private readonly world: NavigationWorld
  private readonly position: Record<'x' | 'y', Float32Array>
  private readonly ids: number[]

  constructor(
    readonly grid: Grid,
    count: number,
    options?: NavigationSystemOptions,
  ) {
    const navMesh = (this.navMesh = meshOf(grid))
    const position = (this.position = { x: new Float32Array(count + 1), y: new Float32Array(count + 1) })
    const world = (this.world = createWorld({ navigation: createNavigation({ navMesh, position }) }))
    const system = createNavigationSystem(world, options)
    this.step = () => system(world, FRAME_SECONDS)
    this.ids = Array.from({ length: count }, () => addEntity(world))
  }

  /** Puts an agent on one tile, with no memory of an earlier trip, and sends it to another. */
  send(agent: number, from: number, to: number): void {
    const eid = this.ids[agent]
    const { x, y } = centreOf(this.grid, from)
    this.position.x[eid] = x
    this.position.y[eid] = y
    addNavigator(this.world, eid, { radius: RADIUS })
    walkTo(this.world, eid, centreOf(this.grid, to), SPEED, STOP_DISTANCE)
  }

  positionOf(agent: number): Point {
    return { x: this.position.x[this.ids[agent]], y: this.position.y[this.ids[agent]] }
  }

  stateOf(agent: number): TravelState {
    return getTravelState(this.world, this.ids[agent])
  }

  hasPath(agent: number): boolean {
    return getPath(this.world, this.ids[agent]).length > 0
  }
}

export interface Outcome {
  hasArrived: boolean
  /** The way walked, with what was left to the goal, against the optimum. */
  detour: number
  /** The least distance from its centre to a wall. */
  clearance: number
}

/** Has the first agent walk a trip, and judges it by its position in each frame. */
export function walk(walkers: Walkers, { from, to, optimum }: Trip): Outcome {
  const { grid } = walkers
  const mostFrames = (10 + (3 * optimum) / SPEED) * FRAMES_IN_SECOND
  walkers.send(0, from, to)
  let [place, length, clearance] = [walkers.positionOf(0), 0, Infinity]
  for (let frame = 0; frame < mostFrames && walkers.stateOf(0) === 'walking'; frame++) {
    walkers.step()
    const next = walkers.positionOf(0)
    length += distanceBetween(place, next)
    clearance = Math.min(clearance, clearanceAt(grid, next))
    place = next
  }
  const left = distanceBetween(place, centreOf(grid, to))
  return { hasArrived: left < 2 * STOP_DISTANCE, detour: (length + left) / optimum, clearance }
}
