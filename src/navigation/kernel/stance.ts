/** How a navigator stands towards the others, as flags. Saves hold these numbers. */
export const enum Stance {
  /** It has looked about since its course last changed. */
  HasLooked = 1,
  /** Only within a frame: it was crowded, or waited, before its look. */
  WasCrowded = 2,
  /** It means to move. */
  Walks = 4,
  /** Others are near, or it is off its usual velocity. So it checks for contacts in each frame. */
  Crowded = 8,
  /** There is no room at its goal, so it pushes nobody who stands. */
  Queues = 16,
  /** It can get no nearer, and stands until there is room. */
  Waits = 32,
  /** Its goal moves along, so whoever stands on that is its quarry. */
  Tracks = 64,
  /** Its way is barred by one whom it cannot move, or it waits behind somebody whose way is. */
  Stalled = 128,
  /** Its `neighbours` hold all whom it may touch. Otherwise it asks the grid in each frame, if it is crowded. */
  HasList = 256,
  /** It can coast in any direction, and so also among others. */
  HasRoom = 512,
  /** It is held up near a wall or in a standing crowd, where stepping aside may be no use. */
  Confined = 1024,
  /** It has some knock-back left. */
  Reels = 2048,
  /** It has been held up for so long that it squeezes past those in its way. */
  Squeezes = 4096,
  /** It coasts, and has yet to face its way. */
  Turns = 8192,
  /** It is so slow that it looks about only in every other round. */
  Strolls = 16384,
  /** Its list is not empty. */
  HasNeighbours = 32768,
  /** A wall changed its last step. */
  HitWall = 65536,
  /** It has set out round some whom it cannot move. Right is tried after left, and both hold until its next corner. */
  DetoursLeft = 131072,
  DetoursRight = 262144,
  /** It has measured the floor outside its next corner, and found room for many abreast on one side, or on neither. */
  KnowsCorner = 524288,
  OpenOnLeft = 1048576,
  OpenOnRight = 2097152,
  /** So many wait for a plan that it may coast, and its tree sleep, until it has one. */
  Postponed = 4194304,
  /** Only within a frame: the planner is to look at its new goal. */
  Admitted = 8388608,
}
