import type { Vec3 } from '../../engine/index.ts'
import { SpotColumns } from '../base/spot.ts'
import { References } from './references.ts'
import { usualRelations } from './teams.ts'

export { NOBODY } from './references.ts'

/** How many foes each entity can remember. */
export const MEMORIES = 4

/** In seconds. */
export const USUAL_MEMORY = 10

/** In place of a setting whose default depends on what the entity is at the time. No setting can be this. */
export const USUAL = -2

/** Why there is a place worth a look. */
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

/** Who has a component: by ascending id, and as flags. */
export interface Roll {
  readonly ids: Int32Array
  readonly flags: Uint8Array
}

export const isIn = ({ flags }: Roll, eid: number): boolean => eid < flags.length && flags[eid] === 1

export type Rolls = Readonly<Record<'sensing' | 'visible' | 'navigators' | 'buildings' | 'teamed', Roll>>

/** The points are where the two stand, and are reused. An end that is only a place has no entity. */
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
    /** The system's clock, the share of a look that is left over from its last frame, and who looked last. */
    now: 0,
    looksOwed: 0,
    lastLooker: 0,
    relations: usualRelations(),
    /** The points that may still be tested in this frame, whether anybody may be waiting, and whose turn is next. */
    ration: { left: 0, isQueue: 0, nextTurn: 0 },
  }
  return {
    Visible: {},
    // The components of those who have a team, and of those who have made a noise, so that their end is noticed.
    Teamed: {},
    Noisy: {},
    capacity,
    lineOfSight,
    common,
    /** Counts the system's runs and the loads, after each of which anybody may be anywhere. */
    epoch: 0,

    side: new Uint8Array(capacity),
    /** Apart, since nothing tells of a prefab's end, and the next entity with its id must have no side. */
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

    /** Whom it has its eyes on, and when and where it last saw them. */
    targets,
    seen: targets.ids,
    seenAt: new Float64Array(capacity),
    seenPlace: SpotColumns.sized(capacity),
    /** The same for the foes whom it remembers, in `MEMORIES` rows for each entity. */
    memories,
    remembered: memories.ids,
    rememberedAt: new Float64Array(capacity * MEMORIES),
    rememberedPlace: SpotColumns.sized(capacity * MEMORIES),

    /** The latest lead that the tree has not taken yet. */
    lead: new Uint8Array(capacity),
    leadPlace: SpotColumns.sized(capacity),
    leadAt: new Float64Array(capacity),
    leadSide: new Uint8Array(capacity),
    /** Who made it, if it is a noise. */
    makers,
    leadMaker: makers.ids,
    /** Made since the perception system last ran. */
    noises: [] as Noise[],

    /** How many points it waits to have tested, or `GRANTED`. */
    turn: new Int32Array(capacity),
    ration: common.ration,
  }
}
