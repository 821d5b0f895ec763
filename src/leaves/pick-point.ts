import { navigatorOf } from '../../components/navigation/component.ts'
import { perceptionOf, type PerceptionWorld } from '../../components/perception/component.ts'
import { facultiesOf } from '../../components/perception/follow.ts'
import { action, FAILURE, RUNNING, SUCCESS } from '../engine/index.ts'
import type { ParamValues } from '../engine/program/index.ts'
import { checkAmount, MOST_AMOUNT } from '../navigation/base/amounts.ts'
import type { Spot } from '../navigation/base/spot.ts'
import type { Faculties } from '../navigation/senses/faculties.ts'
import { MOST_POINTS } from '../navigation/senses/picking/candidates.ts'
import { TESTS } from '../navigation/senses/picking/judge.ts'
import { NO_TURN, takeTurn } from '../navigation/senses/picking/ration.ts'
import { NOBODY } from '../navigation/senses/store.ts'
import { readPlace, writePlace } from './places.ts'

/** In metres. */
const USUAL_RADIUS = 8
const USUAL_POINTS = { ring: 24, grid: 81 }

const TEST = {
  test: { type: 'enum', values: TESTS, description: 'What makes a point good.' },
  of: { type: 'entity', optional: true, description: 'The entity that the test is about. The agent by default.' },
  point: { type: 'point', optional: true, description: 'A place that the test is about, instead of an entity.' },
  weight: { type: 'number', default: 1, description: 'What a perfect mark adds to the score.' },
  required: { type: 'boolean', default: false, description: 'Whether points that fail the test are left out.' },
  min: { type: 'number', min: 0, optional: true, description: 'Points nearer than this to the subject are left out.' },
  max: {
    type: 'number',
    min: 0,
    optional: true,
    description: 'Points further than this from the subject are left out.',
  },
} as const

const PARAMS = {
  into: { type: 'point', write: true, description: 'The key to store it in.' },
  tests: {
    type: 'list',
    of: { type: 'record', fields: TEST },
    description: 'Each marks a point from 0 to 1. The score is their weighted sum.',
  },
  shape: { type: 'enum', values: ['grid', 'ring'], default: 'grid', description: 'How the points are laid out.' },
  around: { type: 'entity', optional: true, description: 'The entity at the centre. The agent by default.' },
  center: { type: 'point', optional: true, description: 'A place at the centre, instead of an entity.' },
  radius: {
    type: 'number',
    min: 0,
    optional: true,
    description: `The ring's radius, or half the side of the grid. ${USUAL_RADIUS} m by default.`,
  },
  points: {
    type: 'integer',
    min: 1,
    max: MOST_POINTS,
    optional: true,
    literal: true,
    description: `How many points to test. ${USUAL_POINTS.grid} in a grid by default, and ${USUAL_POINTS.ring} on a ring.`,
  },
} as const

/** A param that the file leaves out is not a property, so `in` tells it from an entity key that is empty. */
type Test = Partial<ParamValues<typeof TEST>> & Pick<ParamValues<typeof TEST>, 'test' | 'weight' | 'required'>
type Query = Partial<ParamValues<typeof PARAMS>> & { tests: readonly Test[] }

function checkTest(test: Test): void {
  if ('point' in test && 'of' in test) throw new TypeError('A test takes either "of" or "point", not both.')
  if ('point' in test && test.test === 'behind')
    throw new TypeError('The test "behind" needs an entity, since a "point" faces nowhere.')
  if (test.required && (test.test === 'near' || test.test === 'far'))
    throw new TypeError(`No point fails the test "${test.test}", so it cannot be "required". Give "min" or "max".`)
  if (!Number.isFinite(test.weight)) throw new RangeError(`A test's "weight" must be finite, not ${test.weight}.`)
}

/** Hands a test to the judge. False if it is about an entity that is gone. */
function brief({ judge, sight, navigation, candidates }: Faculties, test: Test): boolean {
  judge.test = test.test
  judge.weight = test.weight
  judge.least = 0
  judge.most = Infinity
  if ('min' in test) judge.least = test.min!
  if ('max' in test) judge.most = test.max!
  judge.entity = NOBODY
  if ('point' in test) readPlace(test.point!, navigation.navMesh.ground, judge.subject)
  else if ('of' in test && test.of === undefined) return false
  else sight.locate((judge.entity = test.of ?? candidates.eid), judge.subject)
  return true
}

/** Lays out the candidate points. False if the entity that they should surround is gone. */
function spread({ candidates, sight, navigation }: Faculties, query: Query, points: number): boolean {
  const { ground } = navigation.navMesh
  if ('center' in query && 'around' in query) throw new TypeError('Give either "around" or "center", not both.')
  if ('center' in query) readPlace(query.center!, ground, candidates.centre)
  else if ('around' in query && query.around === undefined) return false
  else sight.locate(query.around ?? candidates.eid, candidates.centre)
  candidates.radius = USUAL_RADIUS * ground.unitsPerMetre
  if ('radius' in query) candidates.radius = query.radius!
  if (!(candidates.radius >= 0 && candidates.radius <= MOST_AMOUNT)) checkAmount('radius', candidates.radius)
  if (query.shape === 'ring') candidates.spreadRing(points)
  else candidates.spreadGrid(points)
  return true
}

function pick(faculties: Faculties, eid: number, query: Query, points: number): Spot | undefined {
  const { candidates, judge } = faculties
  const { tests } = query
  if (!candidates.begin(eid) || !spread(faculties, query, points)) return undefined
  // Filter first and score afterwards, so that the order of the tests does not change the scale of distances.
  for (let at = 0; at < tests.length; at++) {
    checkTest(tests[at])
    if (!brief(faculties, tests[at])) return undefined
    judge.keepInRange()
    if (tests[at].required) judge.score(true)
  }
  for (let at = 0; at < tests.length; at++) if (!tests[at].required && brief(faculties, tests[at])) judge.score(false)
  return candidates.best()
}

export const pickPoint = action({
  description:
    'Stores in a key the best point of a grid or a ring that the agent can walk to. ' +
    'Runs while it waits for the query budget, and fails if no point is left.',
  params: PARAMS,
  tick(world: PerceptionWorld, eid, params) {
    const { navMesh } = navigatorOf(world, eid)
    const faculties = facultiesOf(world)
    const points = params.points ?? USUAL_POINTS[params.shape]
    if (!takeTurn(faculties.senses, eid, points)) return RUNNING
    const best = pick(faculties, eid, params, points)
    if (!best) return FAILURE
    writePlace(best, navMesh.up, params.into)
    return SUCCESS
  },
  stop(world, eid, _params, aborted) {
    if (aborted) perceptionOf(world).turn[eid] = NO_TURN
  },
  canSleep(world, eid, _params, ctx) {
    const { turn } = perceptionOf(world)
    return turn[eid] > NO_TURN && ctx.wakeOnChange(turn, eid)
  },
})
