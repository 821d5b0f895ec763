import { createWorld } from 'bitecs'
import { portableMath, type Vec3 } from 'hordetree'
import { createNavigation, createPerception, type NavMesh, type PerceptionWorld } from 'hordetree/navigation'
import { createHealth, type Health } from '../../components/health.ts'

export const ACTIVITIES = ['flee', 'attack', 'investigate', 'patrol'] as const

export type Activity = (typeof ACTIVITIES)[number]

export const KINDS = ['grunt', 'archer', 'soldier', 'boss'] as const

export type Kind = (typeof KINDS)[number]

/** Something that a screen might want to show. */
export type Happening =
  | { kind: 'swing' | 'shout' | 'death' | 'slam' | 'roar'; at: Vec3; radius: number }
  | { kind: 'arrow'; at: Vec3; to: Vec3 }

export interface GameWorld extends PerceptionWorld {
  Position: { x: Float32Array; y: Float32Array; z: Float32Array }
  Health: Health
  Enemy: {
    /** An index into `KINDS`. */
    kind: Uint8Array
    group: Int32Array
    /** An index into `ACTIVITIES`. */
    activity: Uint8Array
    /** How far a blow has been wound up, from 0 to 1. */
    windUp: Float32Array
  }
  /** How often any enemy has taken up each activity. */
  entered: Record<Activity, number>
  announce: (happening: Happening) => void
}

export function createGameWorld(
  navMesh: NavMesh,
  capacity: number,
  announce: GameWorld['announce'],
  threads?: number,
): GameWorld {
  const Position = { x: new Float32Array(capacity), y: new Float32Array(capacity), z: new Float32Array(capacity) }
  const navigation = createNavigation({ navMesh, position: Position, threads })
  return createWorld({
    navigation,
    perception: createPerception(navigation),
    Position,
    Health: createHealth(capacity),
    Enemy: {
      kind: new Uint8Array(capacity),
      group: new Int32Array(capacity),
      activity: new Uint8Array(capacity),
      windUp: new Float32Array(capacity),
    },
    entered: { flee: 0, attack: 0, investigate: 0, patrol: 0 },
    announce,
  })
}

export const positionOf = ({ Position }: GameWorld, eid: number): Vec3 => ({
  x: Position.x[eid],
  y: Position.y[eid],
  z: Position.z[eid],
})

export function setPosition({ Position }: GameWorld, eid: number, { x, y, z }: Vec3): void {
  Position.x[eid] = x
  Position.y[eid] = y
  Position.z[eid] = z
}

export const distanceBetween = ({ Position }: GameWorld, a: number, b: number): number =>
  portableMath.hypot(Position.x[a] - Position.x[b], Position.z[a] - Position.z[b])

export function giveHealth({ Health }: GameWorld, eid: number, max: number): void {
  Health.current[eid] = Health.max[eid] = max
  Health.incoming[eid] = 0
}
