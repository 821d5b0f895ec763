import type { Activity } from '../game/world.ts'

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
  navMesh: 0x38d6e8,
  player: 0xffffff,
  timing: 0x8493b3,
}

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`
