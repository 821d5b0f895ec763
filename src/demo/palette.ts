import type { Activity, Kind } from '../game/world.ts'

export const ACTIVITY_COLOURS: Record<Activity, number> = {
  flee: 0x5ff0c0,
  attack: 0xff5468,
  investigate: 0xffc247,
  patrol: 0x4d8ef7,
}

export const COLOURS = {
  void: 0x080b12,
  floor: 0x111726,
  grid: 0x182036,
  wall: 0x2c3753,
  wallEdge: 0x46557c,
  arrow: 0xffd9de,
  player: 0xffffff,
  timing: 0x8493b3,
}

/** Each kind's outline as an SVG path in a box of 64, pointing along x. */
export const KIND_SHAPES: Record<Kind, { path: string; metres: number }> = {
  grunt: { path: 'M57 32 L11 52 L21 32 L11 12 Z', metres: 1.25 },
  archer: { path: 'M20 6 Q66 32 20 58 Q40 32 20 6 Z M8 31 H56 V33 H8 Z', metres: 1.7 },
  soldier: { path: 'M10 13 H38 L57 32 L38 51 H10 Z', metres: 1.35 },
  boss: { path: 'M60 32 L44 40 L50 57 L33 48 L19 58 L18 42 L4 32 L18 22 L19 6 L33 16 L50 7 L44 24 Z', metres: 3.6 },
}

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`
