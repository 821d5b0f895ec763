// The meanings of the entries in a crowd's tables.
import type { Int } from './numbers.ts'

export const NOBODY: Int = -1

/** How often each navigator scans its neighbours. The grid is sorted as often. */
export const LOOKS_PER_SECOND: number = 10

/** A doubtful path is checked once in this many steps, which is a power of two. */
export const REVIEW_PERIOD: Int = 8

export const MOST_NEIGHBOURS: Int = 8

/** The most directions that a navigator tries, to get past standing navigators. */
export const MOST_WAYS: Int = 16

/**
 * The entity ids in a block, which is a stage's unit of work. Each block has its own part of every list, so threads can
 * share blocks out.
 */
export const BLOCK: Int = 1024

/** How many navigators look in one batch. */
export const BATCH: Int = 64

/**
 * Each size class has its own cells in the grid, so that very large or small bodies do not widen the others' queries.
 */
export const MOST_CLASSES: Int = 5
/** A query that covers more rows of the grid than this reads the whole size class. */
export const MOST_ROWS: Int = 256
/** A batch ends early once it has this many spans of the grid to read. */
export const SPANS_IN_BATCH: Int = 512
/** A batch sifts the bodies that it has found whenever it has this many. */
export const FINDS_AT_ONCE: Int = 1024
export const MEETINGS_AT_ONCE: Int = 128

/** The contact arrays hold a full neighbour list for each navigator, and this many contacts more. */
export const SPARE_CONTACTS: Int = 2048

/** The stages whose blocks may run in any order, or in parallel. */
export const enum Stage {
  None,
  Coast,
  Aim,
  Look,
  Steer,
  FindContacts,
  Jostle,
}

/** The fields of one navigator in `bodies`: what other navigators read most, in half a cache line. */
export const enum Body {
  U,
  V,
  Height,
  Radius,
  /** In the last frame. */
  VelocityU,
  VelocityV,
  /** The move that it intends in this step, and after the solver, what its contacts leave of that. */
  StepU,
  StepV,
  Size,
}

/**
 * The fields of one navigator in `traits`: copies, since reading them from the columns would cost a cache line each.
 */
export const enum Trait {
  DirectionU,
  DirectionV,
  Speed,
  /** Infinity if nothing can push it. */
  Mass,
  /** The goal that it last planned for. `GoalU` is NaN if it is steered. */
  GoalU,
  GoalV,
  Quarry,
  /** 1 if its path has a corner before its end. */
  HasCorner,
  Size,
}

/** How much of a step's work an entity needs. */
export const enum Work {
  /** It is not a navigator. */
  Absent,
  /** It has made its step already. */
  None,
  /** It is near other navigators, but far from any edge, corner or goal. */
  Contacts,
  All,
}

export const enum Touch {
  Moved = 1,
  /** Touched by a navigator that is not going its way. */
  Opposed = 2,
  /** Touched by a navigator that it cannot push. */
  Barred = 4,
}

/** A block's counts in `tallies`. */
export const enum Tally {
  Members,
  Active,
  Jostling,
  Lookers,
  /** What the last stage has left for the game's thread to do. */
  Deferred,
  Contacts,
  /** A cache line, so that no two threads write to one. */
  Size = 16,
}

/** The entries of `measures`. */
export const enum Measure {
  Dt,
  PerSecond,
  /**
   * A distance charged against `coast` for each step, so that rounding errors of many tiny steps cannot carry a
   * navigator further than was cleared.
   */
  Toll,
  /** Bodies further apart in height than this are on different storeys. */
  AgentHeight,
  /** The least radius by which a knock-back's speed is measured, for bodies that are tiny or have no radius. */
  LeastSize,
  Size,
}

/** The entries of `counts`. */
export const enum Count {
  Capacity,
  Blocks,
  Navigators,
  /** Steps, and rounds of looks, modulo 256. */
  Frames,
  Rounds,
  /**
   * Navigators look in this step if their quirks are among the `QuirksDue` from `FirstQuirk` on. `FirstQuirk` wraps
   * after two rounds.
   */
  FirstQuirk,
  QuirksDue,
  /** 1 if all navigators are in the first layer and collide with it, as in most games. */
  AllCollide,
  Classes,
  Cells,
  Contacts,
  Size,
}

/** The integers of one look in `sighted`. */
export const enum Sighted {
  Looker,
  /** The looker's stance before the look. */
  Before,
  /** How many bodies it may soon touch. */
  Listed,
  /** How many bodies it would pass too closely. */
  Meetings,
  /** The first navigator that stands in its way, or is stalled there. */
  Obstacle,
  /** The navigator that it has found on its goal. */
  Quarry,
  Size,
}

/** The floats of one look in `leanings`. */
export const enum Leaning {
  /** The sum of its sidesteps. */
  AsideU,
  AsideV,
  /** The speed that the navigators ahead allow it. */
  Allowed,
  /** The seconds until it would touch its obstacle. */
  ToObstacle,
  /** The speed at which it means to sidestep to the left. */
  Left,
  Size,
}

/** A contact's flags. The lowest three bits are the first body's `Touch`, and the next three the second's. */
export const enum Contact {
  /** One body can push the other, but not the other way round. */
  OneSided = 64,
  Reels = 128,
  /** The bodies are so far apart that a wall may be between them. */
  Distant = 256,
}

/** The fields of a navigator that has contacts, in `parties`. */
export const enum Party {
  StepU,
  StepV,
  /** The length of the step that it intended, and the longest that pushes may make that step. */
  Meant,
  Reach,
  PushU,
  PushV,
  Pushes,
  WasPushed,
  Size,
}
