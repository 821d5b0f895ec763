export const MOST_TEAMS = 64

/** Columns hold a team as its **side**: one more than its number, so that a blank row has none. */
export const NO_SIDE = 0
export const SIDES = MOST_TEAMS + 1

export const RELATIONS = ['foe', 'ally', 'neutral'] as const
export type Relation = (typeof RELATIONS)[number]

/** As an index into `RELATIONS`. */
export const FOE = 0
export const ALLY = 1

/** At `SIDES * a + b`: how side `a` regards side `b`. An entity with no team is everybody's foe. */
export function usualRelations(): Uint8Array {
  const relations = new Uint8Array(SIDES * SIDES)
  for (let side = NO_SIDE + 1; side < SIDES; side++) relations[side * SIDES + side] = ALLY
  return relations
}

interface Teams {
  readonly side: Uint8Array
  readonly relations: Uint8Array
}

/** An entity that is only `Visible` may have an id beyond the capacity. */
export const sideOf = ({ side }: Teams, eid: number): number => (eid < side.length ? side[eid] : NO_SIDE)

export const regard = (teams: Teams, eid: number, side: number): number =>
  teams.relations[sideOf(teams, eid) * SIDES + side]
