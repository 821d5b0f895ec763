import { addEntity, createWorld } from 'bitecs'
import {
  addNavigator,
  addSenses,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  getTravelState,
  navMeshFromGrid,
  setTeam,
  walkTo,
  type PerceptionWorld,
} from 'hordetree/navigation'
import { createRandom } from '../../src/game/random.ts'

const DT = 1 / 60
const METRES_APART = 4
const TILE = 2
/** How far from where it began a soldier walks. */
const BEAT = 20

export interface Scene {
  world: PerceptionWorld
  position: { x: Float32Array; y: Float32Array }
  soldiers: number[]
  perceive: () => void
  navigate: () => void
  /** Sends those who have arrived somewhere else. */
  command: () => void
}

/** Soldiers who walk about among pillars, and all look: in two mingled armies, or all for one player. */
export function battle(count: number, kind: 'armies' | 'player'): Scene {
  const random = createRandom(1)
  const width = Math.ceil((METRES_APART * Math.sqrt(count)) / TILE)
  const tiles = Uint8Array.from({ length: width * width }, () => (random() < 0.02 ? 1 : 0))
  const navMesh = navMeshFromGrid({ width, height: width, tileSize: TILE, tiles, areas: ['floor', 'wall'] })
  const position = { x: new Float32Array(count + 2), y: new Float32Array(count + 2) }
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const [perception, walking] = [createPerceptionSystem(world), createNavigationSystem(world)]
  const side = width * TILE

  function spawn(isVisible: boolean): number {
    const eid = isVisible ? addEntity(world, world.perception.Visible) : addEntity(world)
    do [position.x[eid], position.y[eid]] = [random() * side, random() * side]
    while (navMesh.areaAt({ x: position.x[eid], y: position.y[eid] }) === undefined)
    addNavigator(world, eid)
    return eid
  }
  if (kind === 'player') spawn(true)
  const soldiers = Array.from({ length: count }, () => spawn(kind === 'armies'))
  for (const eid of soldiers) {
    addSenses(world, eid)
    if (kind === 'armies') setTeam(world, eid, eid % 2)
  }
  const about = (place: number): number => Math.max(1, Math.min(side - 1, place + BEAT * (2 * random() - 1)))
  let frame = 0
  function command(): void {
    // All at first, and then each once a second.
    for (let at = frame % 60; at < count; at += frame === 0 ? 1 : 60) {
      const eid = soldiers[at]
      if (getTravelState(world, eid) !== 'walking')
        walkTo(world, eid, { x: about(position.x[eid]), y: about(position.y[eid]) }, { speed: 2, stopDistance: 1.5 })
    }
    frame++
  }
  return {
    world,
    position,
    soldiers,
    command,
    perceive: () => perception(world, DT),
    navigate: () => walking(world, DT),
  }
}
