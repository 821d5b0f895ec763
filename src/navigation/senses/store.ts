import { SpotColumns } from '../base/spot.ts'

export const NOBODY = -1

/** Why there is a place worth a look. */
export const enum Lead {
  None,
  Noise,
  LostSight,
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
