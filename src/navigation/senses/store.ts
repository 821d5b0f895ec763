import type { Vec3 } from '../../engine/index.ts'
import { SpotColumns } from '../base/spot.ts'
import { References } from './references.ts'
import { usualRelations } from './teams.ts'

export { NOBODY } from './references.ts'

/** How many foes each entity can remember. */
export const MEMORIES = 4

/** In seconds. */
export const USUAL_MEMORY = 10

/**
 * Stands for a setting's default, where that depends on the entity's components or team at the time. No real setting
 * can be this.
 */
export const USUAL = -2

/** A lead is a place worth investigating. This says where it came from. */
export const enum Lead {
  None,
  Noise,
  LostSight,
}

/** Never changed, since snapshots share it. */
export interface Noise {
  readonly u: number
  readonly v: number
  readonly height: number
  readonly radius: number
  readonly maker?: number
  readonly side?: number
}

/** The entities that have a component: by ascending id, and as flags. */
export interface Roll {
  readonly ids: Int32Array
  readonly flags: Uint8Array
}

export const isIn = ({ flags }: Roll, eid: number): boolean => eid < flags.length && flags[eid] === 1

export type Rolls = Readonly<Record<'sensing' | 'visible' | 'navigators' | 'buildings' | 'teamed', Roll>>

/**
 * Returns true if the line of sight is clear. The points are where the two entities stand, and are reused between
 * calls. `looker` or `target` is undefined for an end that is only a place.
 */
export type LineOfSight = (
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  looker: number | undefined,
  target: number | undefined,
) => boolean

export type PerceptionStore = ReturnType<typeof createStore>

export function createStore(capacity: number, lineOfSight: LineOfSight | undefined) {
  const floats = (): Float32Array => new Float32Array(capacity)
  const [targets, memories, makers] = [1, MEMORIES, 1].map((rows) => new References(capacity, rows))
  /** What saves hold beside the columns. */
  const common = {
    /**
     * The system's clock in seconds, the fraction of a look left over from the last frame, and the index of the last
     * looker.
     */
    now: 0,
    looksOwed: 0,
    lastLooker: 0,
    relations: usualRelations(),
    /** The points that may still be tested in this frame, whether any entity may be waiting, and whose turn is next. */
    ration: { left: 0, isQueue: 0, nextTurn: 0 },
  }
  return {
    Visible: {},
    // Tags for entities that have a team, and that have made a noise, so that their removal is noticed.
    Teamed: {},
    Noisy: {},
    capacity,
    lineOfSight,
    common,
    /** Counts the system's runs and the loads. After either, any entity may have moved. */
    epoch: 0,

    side: new Uint8Array(capacity),
    /**
     * Separate from `side`, since bitECS does not report a prefab's removal, and the next entity with its id must have
     * no side.
     */
    prefabSide: new Uint8Array(capacity),
    relations: common.relations,
    /** Counts the changes to teams, to relations and to who is visible. */
    teamChanges: 0,

    /** Mirrors the component, since asking bitECS costs more than all the rest of a condition. */
    hasSenses: new Uint8Array(capacity),
    sightRange: floats(),
    closeRange: floats(),
    /** The cosine of half the field of view. */
    leastCosine: floats(),
    grace: floats(),
    switchAt: floats(),
    memory: floats(),

    /** The entity's target, and when and where it last saw that. */
    targets,
    seen: targets.ids,
    seenAt: new Float64Array(capacity),
    seenPlace: SpotColumns.sized(capacity),
    /** The same for the foes that it remembers, in `MEMORIES` rows for each entity. */
    memories,
    remembered: memories.ids,
    rememberedAt: new Float64Array(capacity * MEMORIES),
    rememberedPlace: SpotColumns.sized(capacity * MEMORIES),

    /** The latest lead that the tree has not taken yet. */
    lead: new Uint8Array(capacity),
    leadPlace: SpotColumns.sized(capacity),
    leadAt: new Float64Array(capacity),
    leadSide: new Uint8Array(capacity),
    /** The entity that made the lead, if that is a noise. */
    makers,
    leadMaker: makers.ids,
    /** Made since the perception system last ran. */
    noises: [] as Noise[],

    /** How many points the entity is waiting to test, or `GRANTED`. */
    turn: new Int32Array(capacity),
    ration: common.ration,
  }
}
