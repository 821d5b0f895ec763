import { checkOptions, quote } from '../../src/engine/base/index.ts'
import { checkRange } from '../../src/navigation/base/amounts.ts'
import type { Point } from '../../src/navigation/base/spot.ts'
import { NOBODY } from '../../src/navigation/senses/store.ts'
import type { Relation } from '../../src/navigation/senses/teams.ts'
import type { Ranking } from '../../src/navigation/space/ranking.ts'
import { idAt, indexIn } from '../bitecs/adapter.ts'
import type { PerceptionWorld } from './component.ts'
import { facultiesOf } from './follow.ts'
import { indexOfRelation, sideOfTeam } from './teams.ts'

export interface NearbyOptions {
  /** Finds only this team's entities. */
  team?: number
  /** With `team`: finds that team's foes, allies or neutrals instead. */
  relation?: Relation
  /** An entity to leave out, such as the one that is searching. */
  except?: number
}

type Ids = number[] | Int32Array | Uint32Array | Float64Array

const NEARBY_OPTIONS = ['team', 'relation', 'except'] as const
const ANYBODY: NearbyOptions = {}

function search(
  world: PerceptionWorld,
  point: Point,
  range: number,
  { team, relation, except }: NearbyOptions,
): Ranking {
  const { census, navigation } = facultiesOf(world)
  navigation.navMesh.ground.loadPoint(point, census.centre)
  checkRange('range', range)
  census.range = range
  if (except !== undefined && !Number.isInteger(except))
    throw new TypeError(`"except" must be an entity, not ${quote(except)}.`)
  census.except = except === undefined ? NOBODY : indexIn(world, except)
  if (team === undefined) {
    if (relation !== undefined) throw new TypeError('"relation" needs a "team", whose foes or allies are wanted.')
    census.wantAll()
  } else if (relation === undefined) census.wantSide(sideOfTeam(team))
  else census.wantRelation(sideOfTeam(team), indexOfRelation(relation))
  census.find()
  return census.found
}

function write(world: PerceptionWorld, found: Ranking, out: Ids): number {
  const isList = Array.isArray(out)
  if (!(isList || out instanceof Int32Array || out instanceof Uint32Array || out instanceof Float64Array))
    throw new TypeError('"out" must be an Int32Array, a Uint32Array, a Float64Array or a plain array, to hold any id.')
  const count = isList ? found.count : Math.min(found.count, out.length)
  for (let at = 0; at < count; at++) out[at] = idAt(world, found.take())
  return count
}

/**
 * Writes into `out` the entities within a range of a point, and returns how many it wrote. A typed array takes as many
 * as fit, and a plain one grows.
 */
export function findNearby(world: PerceptionWorld, point: Point, range: number, out: Ids, options = ANYBODY): number {
  checkOptions('findNearby', options, NEARBY_OPTIONS)
  const found = search(world, point, range, options)
  // Equal keys sort the results by index, since the grid's order is not the same after a load.
  for (let at = 0; at < found.count; at++) found.keys[at] = 0
  return write(world, found, out)
}

/** Like `findNearby`, but nearest first. So a typed array of length 3 gets the nearest three. */
export function findNearest(world: PerceptionWorld, point: Point, range: number, out: Ids, options = ANYBODY): number {
  checkOptions('findNearest', options, NEARBY_OPTIONS)
  return write(world, search(world, point, range, options), out)
}
