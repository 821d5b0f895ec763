import type { LinkEnds } from './links.ts'

/** A convex polygon of floor. */
export interface Face {
  /** `u` and `v` of each corner, clockwise with `u` to the right and `v` upwards. */
  corners: number[]
  /** The faces that it shares a side with, in whole or in part. */
  neighbours: number[]
  /** Its floor, as triangles of nine numbers: `u`, `v` and height for each corner. */
  triangles: number[]
  /** An index into the survey's `areas`. */
  area: number
}

/** The walkable surface of a level with heights, as Recast or a modelling tool gave it. */
export interface Survey {
  faces: Face[]
  areas: string[]
  /** Their ends are on the faces. */
  links: LinkEnds[]
  /** How far the faces keep from walls. */
  agentRadius: number
  /** How far their edges and heights may be from the level's own. */
  cellSize: number
}
