// The meanings of the entries in a crowd's tables.
import type { Int } from './numbers.ts'

export const NOBODY: Int = -1

/** Each navigator looks about this often a second, and the grid is sorted as often. */
export const LOOKS_PER_SECOND: number = 10

/** A doubtful path is checked once in this many steps, which is a power of two. */
export const REVIEW_PERIOD: Int = 8

export const MOST_NEIGHBOURS: Int = 8

/** The directions in which one tries to get past those who stand. */
export const MOST_WAYS: Int = 16

/** A stage takes so many entity ids at a time. Each such block has its own part of every list, so threads can share them out. */
export const BLOCK: Int = 1024

/** So many look at once. */
export const BATCH: Int = 64

/** Each size class has cells of its own in the grid, so that neither a giant nor a rat makes the others look further. */
export const MOST_CLASSES: Int = 5
/** A circle that covers more rows of the grid than this gets its whole class. */
export const MOST_ROWS: Int = 256
/** A batch ends early once it has so many stretches of the grid to read. */
export const SPANS_IN_BATCH: Int = 512
/** What it finds is sifted whenever there is this much. */
export const FINDS_AT_ONCE: Int = 1024
export const MEETINGS_AT_ONCE: Int = 128

/** There is room for a full list for each navigator, and for so many contacts more. */
export const SPARE_CONTACTS: Int = 2048

/** The stages whose blocks may be done in any order, or at once. */
export const enum Stage {
  None,
  Coast,
  Aim,
  Look,
  Steer,
  FindContacts,
  Jostle,
}

/** The floats of one navigator in `bodies`: all that others read of it most, in half a cache line. */
export const enum Body {
  U,
  V,
  Height,
  Radius,
  /** In the last frame. */
  VelocityU,
  VelocityV,
  /** The move that it means to make in this one, and then what its contacts leave of that. */
  StepU,
  StepV,
  Size,
}

/** The floats of one navigator in `traits`: copies, since reading them from the columns would cost a cache line each. */
export const enum Trait {
  DirectionU,
  DirectionV,
  Speed,
  /** Infinity if nobody can move it. */
  Mass,
  /** As last planned for. NaN if it is steered. */
  GoalU,
  GoalV,
  Quarry,
  /** 1 if its path has a corner before its end. */
  HasCorner,
  Size,
}

/** How much of a frame an entity needs. */
export const enum Work {
  /** It is no navigator. */
  Absent,
  /** It has made its step already. */
  None,
  /** It is among others, but far from any edge, corner or goal. */
  Contacts,
  All,
}

export const enum Touch {
  Moved = 1,
  /** By one who is not going its way. */
  Opposed = 2,
  /** By one whom it cannot move. */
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
  /** What each step costs beside its length, so that many tiny ones, each rounded, cannot stray further than was cleared. */
  Toll,
  /** Two who are further apart in height are on different storeys. */
  AgentHeight,
  /** The radius by which a knock-back of one who has none is measured. */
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
  /** It is the turn to look of those whose quirks are among the `QuirksDue` from `FirstQuirk` on, which counts two rounds. */
  FirstQuirk,
  QuirksDue,
  /** 1 if all are in the first layer and collide with it, as in most games. */
  AllCollide,
  Classes,
  Cells,
  Contacts,
  Size,
}

/** The integers of one look in `sighted`. */
export const enum Sighted {
  Looker,
  /** Its stance before the look. */
  Before,
  /** How many it may soon touch. */
  Listed,
  /** How many it would come too near. */
  Meetings,
  /** The first who stands in the way, or is stalled there. */
  Obstacle,
  /** Who it has found on its goal. */
  Quarry,
  Size,
}

/** The floats of one look in `leanings`. */
export const enum Leaning {
  /** The sum of its sidesteps. */
  AsideU,
  AsideV,
  /** The speed that those ahead leave it. */
  Allowed,
  /** In seconds. */
  ToObstacle,
  /** The speed with which it means to go to the left. */
  Left,
  Size,
}

/** A contact's flags. The lowest three are the first's `Touch`, and the next three the second's. */
export const enum Contact {
  /** One of them can move the other, but not the other way round. */
  OneSided = 64,
  Reels = 128,
  /** They are so far apart that a wall may be between them. */
  Distant = 256,
}

/** The floats of one who has contacts, in `parties`. */
export const enum Party {
  StepU,
  StepV,
  /** The length of the step that it meant to make, and the most that it may be pushed to. */
  Meant,
  Reach,
  PushU,
  PushV,
  Pushes,
  WasPushed,
  Size,
}
