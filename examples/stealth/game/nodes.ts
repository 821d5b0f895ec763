import { action, decorator, portableMath, RUNNING, sendGroupEvent, service, SUCCESS } from 'hordetree'
import { navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import { angleTo, distance, MOODS, placeOf, radians, type World } from './world.ts'

const { atan2, cos, sin } = portableMath

/** The group of all guards and cameras. */
export const SECURITY = 1

/** True once it faces that way. */
function turn({ navigation: { heading } }: World, eid: number, angle: number, most: number): boolean {
  const left = atan2(sin(angle - heading[eid]), cos(angle - heading[eid]))
  heading[eid] += Math.max(-most, Math.min(most, left))
  return Math.abs(left) <= most
}

const turnRate = { type: 'number', min: 0, default: 180, description: 'Degrees a second.' } as const

const turnTo = action({
  description: 'Turns on the spot until it faces a direction.',
  params: { degrees: { type: 'number', description: 'Clockwise from east.' }, rate: turnRate },
  tick: (world: World, eid, { degrees, rate }, { dt }) =>
    turn(world, eid, radians(degrees), radians(rate) * dt) ? SUCCESS : RUNNING,
})

const stareAt = action({
  description: 'Keeps turning towards someone, until it is halted.',
  params: { target: { type: 'entity' }, rate: turnRate },
  tick(world: World, eid, { target, rate }, { dt }) {
    if (target !== undefined) turn(world, eid, angleTo(placeOf(world, eid), placeOf(world, target)), radians(rate) * dt)
    return RUNNING
  },
})

const nextPost = action({
  description: "Stores the next post of the guard's round.",
  params: { place: { type: 'vec3', write: true }, facing: { type: 'number', write: true } },
  state: { reached: 'i32' },
  tick({ Guard: { round } }: World, eid, params, { state }) {
    const { place, facing } = round[eid][++state.reached % round[eid].length]
    params.place = place
    params.facing = facing
    return SUCCESS
  },
})

const weighSuspicion = service({
  description: 'Suspicion grows while the thief is in sight, the faster the nearer, and otherwise fades.',
  params: {
    isInSight: { type: 'boolean' },
    seconds: { type: 'number', min: 0, description: 'How long it takes to be sure, at the edge of sight.' },
  },
  run(world: World, eid, { isInSight, seconds }, { dt }) {
    const { suspicion, range } = world.Watcher
    const nearness = range[eid] / distance(placeOf(world, eid), placeOf(world, world.thief))
    const change = isInSight ? (nearness * dt) / seconds : -dt / 12
    suspicion[eid] = Math.max(0, Math.min(1, suspicion[eid] + change))
  },
})

const raiseAlarm = action({
  description: 'Stores where the thief is, and sends the event "alarm" to all guards.',
  params: { sighting: { type: 'vec3', write: true } },
  tick(world: World, _eid, params) {
    params.sighting = placeOf(world, world.thief)
    sendGroupEvent(world, SECURITY, 'alarm')
    world.alarms++
    return SUCCESS
  },
})

const soundSiren = action({
  description: 'Sounds until it is halted.',
  start(world: World) {
    world.sirens++
  },
  tick: () => RUNNING,
  stop(world) {
    world.sirens--
  },
})

const arrest = action({
  description: 'Ends the game.',
  tick(world: World) {
    world.outcome = 'caught'
    return RUNNING
  },
})

const mood = decorator({
  description: 'Colours the sight cone, and runs its child.',
  params: { is: { type: 'enum', values: MOODS } },
  start({ Watcher }: World, eid, { is }) {
    Watcher.mood[eid] = is
  },
  tick: (_world, _eid, _params, ctx) => ctx.tickChild(0),
})

export const nodes = {
  ...navigationLeaves,
  ...perceptionLeaves,
  turnTo,
  stareAt,
  nextPost,
  weighSuspicion,
  raiseAlarm,
  soundSiren,
  arrest,
  mood,
}
