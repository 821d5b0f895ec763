import { addEntity, createWorld } from 'bitecs'
import { createNavigation, createPerception, type NavMesh, type Point } from 'hordetree/navigation'

/** Units, walls, arrows and remains together. */
export const CAPACITY = 16_384

export const [ATTACKERS, DEFENDERS, NOBODY] = [0, 1, -1]

/** Lengths are in pixels, and `windUp` in seconds. A blow hits all foes within its `sweep`, and knocks them back. */
export const UNITS = {
  footman: { radius: 8, health: 30, sight: 150, windUp: 0.4, damage: 15, sweep: 0, knockBack: 50 },
  archer: { radius: 8, health: 20, sight: 560, windUp: 0.7, damage: 8, sweep: 0, knockBack: 0 },
  brute: { radius: 18, health: 400, sight: 150, windUp: 0.9, damage: 25, sweep: 24, knockBack: 320 },
}
export const WALL = { size: 64, health: 420 }

const KINDS = ['footman', 'archer', 'brute', 'wall', 'arrow'] as const

export type UnitKind = keyof typeof UNITS
export type Kind = (typeof KINDS)[number]
export const Pose = { Ready: 0, WindingUp: 1, Recovering: 2, Fallen: 3 }

const floats = (): Float32Array => new Float32Array(CAPACITY)
const bytes = (): Uint8Array => new Uint8Array(CAPACITY)

export const newBattle = () => ({
  /** How many units each team has. */
  alive: [0, 0],
  seconds: 0,
  /** From 0 to 1: how far the attackers are with taking the banner. */
  capture: 0,
  winner: NOBODY,
})

/** The components, and what little else the game must remember. It is all numbers, which a recording can hold. */
export function createSiegeWorld(navMesh: NavMesh) {
  const Position = { x: floats(), y: floats() }
  const Thing = { kind: bytes(), team: bytes(), pose: bytes() }
  const navigation = createNavigation({ navMesh, position: Position })
  const perception = createPerception(navigation, {
    // Archers shoot in an arc, over the walls. The moat hides nothing from anyone.
    lineOfSight: (from, to, looker) =>
      (looker !== undefined && KINDS[Thing.kind[looker]] === 'archer') || navMesh.isInSight(from, to),
  })
  return createWorld({
    navigation,
    perception,
    Position,
    Thing,
    Health: floats(),
    /** An arrow in the air: its velocity, and the seconds until it lands. */
    Flight: { x: floats(), y: floats(), left: floats() },
    battle: newBattle(),
  })
}

export type World = ReturnType<typeof createSiegeWorld>

export const placeOf = ({ Position }: World, eid: number): Point => ({ x: Position.x[eid], y: Position.y[eid] })
export const kindOf = ({ Thing }: World, eid: number): Kind => KINDS[Thing.kind[eid]]
export const statsOf = (world: World, eid: number) => UNITS[kindOf(world, eid) as UnitKind]

/** A rewind does not bring back the order of a query, and the order of removals decides which ids come next. */
export const byId = (ids: ArrayLike<number>): Uint32Array => Uint32Array.from(ids).sort()

export function addThing(world: World, kind: Kind, team: number, { x, y }: Point, pose = Pose.Ready): number {
  const { Position, Thing } = world
  const eid = addEntity(world, Thing)
  Position.x[eid] = x
  Position.y[eid] = y
  Thing.kind[eid] = KINDS.indexOf(kind)
  Thing.team[eid] = team
  Thing.pose[eid] = pose
  return eid
}
