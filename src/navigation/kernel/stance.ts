/** A navigator's state in the crowd, as flags. Saves hold these numbers. */
export const enum Stance {
  /** It has scanned its neighbours since its course last changed. */
  HasLooked = 1,
  /** Only within a frame: it was crowded, or waited, before its look. */
  WasCrowded = 2,
  /** It means to move. */
  Walks = 4,
  /** Other navigators are near, or it is off its preferred velocity, so it checks for contacts in each step. */
  Crowded = 8,
  /** There is no room at its goal, so it does not push standing navigators. */
  Queues = 16,
  /** It can get no nearer, and stands until there is room. */
  Waits = 32,
  /** Its goal keeps moving, so a navigator that stands on the goal becomes its quarry. */
  Tracks = 64,
  /** Its way is barred by a body that it cannot push, or it waits behind a stalled navigator. */
  Stalled = 128,
  /**
   * Its `neighbours` list all the bodies that it may touch. Without this, a crowded navigator queries the grid in each
   * step.
   */
  HasList = 256,
  /** Its `coast` holds in any direction, so it can also coast in a crowd. */
  HasRoom = 512,
  /** It is held up near a wall or in a standing crowd, where stepping aside may be no use. */
  Confined = 1024,
  /** It has some knock-back left. */
  Reels = 2048,
  /** It has been held up for so long that it squeezes past the bodies in its way. */
  Squeezes = 4096,
  /** It coasts, and has not finished turning to its bearing. */
  Turns = 8192,
  /** It is so slow that it looks only in every other round. */
  Strolls = 16384,
  /** Its neighbour list is not empty. */
  HasNeighbours = 32768,
  /** A wall changed its last step. */
  HitWall = 65536,
  /**
   * It is going round bodies that it cannot push. Right is tried after left, and both flags last until its next corner.
   */
  DetoursLeft = 131072,
  DetoursRight = 262144,
  /**
   * It has measured the floor outside its next corner. The next two flags say which side, if any, has room for many
   * abreast.
   */
  KnowsCorner = 524288,
  OpenOnLeft = 1048576,
  OpenOnRight = 2097152,
  /** So many navigators wait for a path that this one may coast, and its tree sleep, until it gets one. */
  Postponed = 4194304,
  /** Only within a frame: the backlog has let the planner take its new goal. */
  Admitted = 8388608,
}
