import { createWorld } from 'bitecs'
import { createNavigation, createPerception, navMeshFromPlan } from 'hordetree/navigation'
import { SIZE, WALLS } from './level.ts'

const CAPACITY = 1024

/** The components, and what else the game must remember. It is all numbers, which a save can hold. */
export function createGameWorld() {
  const Position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) }
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: SIZE, height: SIZE }, walls: WALLS })
  const navigation = createNavigation({ navMesh, position: Position })
  return createWorld({
    navigation,
    perception: createPerception(navigation),
    Position,
    Health: new Int32Array(CAPACITY),
    /** The secret by which a client finds its player again, and the seconds for which it has been away. */
    Player: { secret: new Float64Array(CAPACITY), away: new Float32Array(CAPACITY) },
    counts: { steps: 0, spawns: 0 },
  })
}

export type World = ReturnType<typeof createGameWorld>
