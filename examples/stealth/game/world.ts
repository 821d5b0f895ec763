import { createWorld } from 'bitecs'
import { portableMath, type Vec3 } from 'hordetree'
import { createNavigation, createPerception, type NavMesh } from 'hordetree/navigation'
import { at, type Post } from './level.ts'

const { atan2, cos, hypot, sin } = portableMath

const CAPACITY = 64

export const MOODS = ['calm', 'curious', 'alarmed'] as const
export type Mood = (typeof MOODS)[number]
export type Item = 'key' | 'gem' | 'fuse' | 'stone'

const floats = (): Float32Array => new Float32Array(CAPACITY)

/** The components, and what little else the game must remember. */
export function createStealthWorld(navMesh: NavMesh) {
  const Position = { x: floats(), y: floats() }
  const navigation = createNavigation({ navMesh, position: Position })
  return createWorld({
    navigation,
    perception: createPerception(navigation),
    Position,
    /** Guards and cameras. `suspicion` runs from 0 to 1. */
    Watcher: { range: floats(), fieldOfView: floats(), suspicion: floats(), mood: [] as Mood[] },
    Guard: { round: [] as Post[][] },
    Camera: {},
    Pickup: { item: [] as Item[] },
    /** A stone in the air. */
    Flight: { goal: [] as Vec3[] },
    /** The ring that shows how far a noise carried. */
    Ripple: { radius: floats(), age: floats() },

    thief: 0,
    bag: { key: 0, gem: 0, fuse: 0, stone: 0 },
    untilFootstep: 0,
    /** The obstacle's id, while the door is shut. */
    door: undefined as number | undefined,
    /** How many are sounding. */
    sirens: 0,
    alarms: 0,
    outcome: 'playing' as 'playing' | 'caught' | 'escaped',
  })
}

export type World = ReturnType<typeof createStealthWorld>

export const placeOf = ({ Position }: World, eid: number): Vec3 => at(Position.x[eid], Position.y[eid])
export const distance = (from: Vec3, to: Vec3): number => hypot(to.x - from.x, to.y - from.y)
export const angleTo = (from: Vec3, to: Vec3): number => atan2(to.y - from.y, to.x - from.x)
export const radians = (degrees: number): number => (degrees * Math.PI) / 180

export const ahead = ({ x, y }: Vec3, angle: number, metres: number): Vec3 =>
  at(x + cos(angle) * metres, y + sin(angle) * metres)
