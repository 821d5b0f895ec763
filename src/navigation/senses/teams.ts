export const MOST_TEAMS = 64

/** Columns hold a team as its **side**: one more than its number, so that a blank row has none. */
export const NO_SIDE = 0
export const SIDES = MOST_TEAMS + 1

export const RELATIONS = ['foe', 'ally', 'neutral'] as const
export type Relation = (typeof RELATIONS)[number]

/** As an index into `RELATIONS`. */
export const FOE = 0
export const ALLY = 1

/** By `SIDES` times one side, plus another: how the first regards the second. One with no team is everybody's foe. */
export function usualRelations(): Uint8Array {
  const relations = new Uint8Array(SIDES * SIDES)
  for (let side = NO_SIDE + 1; side < SIDES; side++) relations[side * SIDES + side] = ALLY
  return relations
}

interface Teams {
  readonly side: Uint8Array
  readonly relations: Uint8Array
}

/** One that is only `Visible` may be beyond the capacity. */
export const sideOf = ({ side }: Teams, eid: number): number => (eid < side.length ? side[eid] : NO_SIDE)

export const regard = (teams: Teams, eid: number, side: number): number =>
  teams.relations[sideOf(teams, eid) * SIDES + side]
