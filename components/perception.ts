import { addComponent } from 'bitecs'
import type { Vec3 } from '../src/engine/index.ts'
import { Spot, SpotColumns } from '../src/navigation/spot.ts'
import { navigationOf, navigatorOf, type NavigationWorld } from './navigation/store.ts'

export const NOBODY = -1

/** Why there is a place worth a look. */
export const enum Lead {
  None,
  Noise,
  LostSight,
}

/** The component of entities that see and hear. */
export interface Perception {
  /** The tag of entities that can be seen. Each looker checks each of these, so keep them few. */
  readonly Visible: object
}

export interface PerceptionWorld extends NavigationWorld {
  perception: Perception
}

export interface Noise {
  u: number
  v: number
  height: number
  radius: number
}

export type PerceptionStore = ReturnType<typeof createStore>

export function createStore(capacity: number) {
  return {
    Visible: {},
    capacity,
    /** The system's clock, the share of a look that is left over from its last frame, and who looked last. */
    progress: { now: 0, looksOwed: 0, lastLooker: 0 },
    /** Mirrors the component, since asking bitECS costs more than all the rest of a condition. */
    hasSenses: new Uint8Array(capacity),
    sightRange: new Float32Array(capacity),
    closeRange: new Float32Array(capacity),
    /** The cosine of half the field of view. */
    leastCosine: new Float32Array(capacity),
    grace: new Float32Array(capacity),

    seen: new Int32Array(capacity).fill(NOBODY),
    seenAt: new Float64Array(capacity),
    seenPlace: SpotColumns.sized(capacity),
    /** The latest lead that the tree has not taken yet. */
    lead: new Uint8Array(capacity),
    leadPlace: SpotColumns.sized(capacity),
    /** Made since the perception system last ran. */
    noises: [] as Noise[],
  }
}

export function perceptionOf(world: PerceptionWorld): PerceptionStore {
  if (!world.perception) throw new TypeError('The world has no "perception". Make it with createPerception.')
  return world.perception as PerceptionStore
}

export function sensesOf(world: PerceptionWorld, eid: number): PerceptionStore {
  const store = perceptionOf(world)
  return store.hasSenses[eid] ? store : refuseSenseless(eid)
}

function refuseSenseless(eid: number): never {
  throw new Error(`Entity ${eid} cannot see or hear. Call addSenses for it first.`)
}

export interface SensesOptions {
  /** 15 m by default. */
  sightRange?: number
  /** The whole angle, in degrees. 120 by default. */
  fieldOfView?: number
  /** Within this distance it notices others all around it. 2 m by default. */
  closeRange?: number
  /** How long a target that has gone out of sight still counts as seen. 0.75 s by default. */
  grace?: number
}

/** Lets a navigator see and hear. */
export function addSenses(world: PerceptionWorld, eid: number, options: SensesOptions = {}): void {
  const { sightRange = 15, fieldOfView = 120, closeRange = 2, grace = 0.75 } = options
  for (const [name, value] of Object.entries({ sightRange, fieldOfView, closeRange, grace })) {
    if (!(value >= 0)) throw new RangeError(`"${name}" must be a number, 0 or more, not ${value}.`)
  }
  navigatorOf(world, eid)
  const store = perceptionOf(world)
  addComponent(world, eid, store)
  store.hasSenses[eid] = 1
  store.sightRange[eid] = sightRange
  store.closeRange[eid] = closeRange
  store.leastCosine[eid] = fieldOfView >= 360 ? -Infinity : Math.cos((fieldOfView * Math.PI) / 360)
  store.grace[eid] = grace
  store.seen[eid] = NOBODY
  store.lead[eid] = Lead.None
}

/** All within `radius` metres hear it, through walls too, when the perception system next runs. */
export function makeNoise(world: PerceptionWorld, point: Vec3, radius: number): void {
  const { u, v, height } = Spot.at(point, navigationOf(world).navMesh.up)
  // Finite, so that a save can hold it.
  perceptionOf(world).noises.push({ u, v, height, radius: radius >= 0 ? Math.min(radius, Number.MAX_VALUE) : -1 })
}
