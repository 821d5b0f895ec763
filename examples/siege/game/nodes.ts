import { action, RUNNING, SUCCESS } from 'hordetree'
import { navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import { landBlow, looseArrow, turnTo } from './combat.ts'
import { kindOf, placeOf, Pose, statsOf, type World } from './world.ts'

/** How far from its mark an arrow may come down, along each axis. */
const SCATTER = 44

const strike = action({
  description: 'Winds up, and then lands a blow or looses an arrow. If the target is gone by then, it hits the air.',
  params: { target: { type: 'entity' } },
  state: { landsAt: 'f64' },
  start(world: World, eid, { target }, { state, now }) {
    state.landsAt = now + statsOf(world, eid).windUp
    world.Thing.pose[eid] = Pose.WindingUp
    if (target !== undefined) turnTo(world, eid, target)
  },
  tick(world, eid, { target }, ctx) {
    if (ctx.now < ctx.state.landsAt) return RUNNING
    if (target === undefined) return SUCCESS
    turnTo(world, eid, target)
    if (kindOf(world, eid) === 'archer') {
      const { x, y } = placeOf(world, target)
      looseArrow(world, eid, { x: x + SCATTER * (2 * ctx.random() - 1), y: y + SCATTER * (2 * ctx.random() - 1) })
    } else landBlow(world, eid, target)
    return SUCCESS
  },
  canSleep: (_world, _eid, _params, ctx) => ctx.wakeAt(ctx.state.landsAt),
  stop: ({ Thing }, eid) => void (Thing.pose[eid] = Pose.Ready),
})

const recover = action({
  description: 'Follows through, and brings the weapon back.',
  params: { seconds: { type: 'number', min: 0, description: 'On average.' } },
  state: { readyAt: 'f64' },
  start({ Thing }: World, eid, { seconds }, ctx) {
    ctx.state.readyAt = ctx.now + seconds * (0.75 + ctx.random() / 2)
    Thing.pose[eid] = Pose.Recovering
  },
  tick: (_world, _eid, _params, { state, now }) => (now < state.readyAt ? RUNNING : SUCCESS),
  canSleep: (_world, _eid, _params, ctx) => ctx.wakeAt(ctx.state.readyAt),
  stop: ({ Thing }, eid) => void (Thing.pose[eid] = Pose.Ready),
})

export const nodes = { ...navigationLeaves, ...perceptionLeaves, strike, recover }
