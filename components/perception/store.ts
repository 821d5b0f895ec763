import { SpotColumns } from '../../src/navigation/spot.ts'
import type { NavigationWorld } from '../navigation/store.ts'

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

    /** Whom it has its eyes on, and when and where it last saw them. */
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
