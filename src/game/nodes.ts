import { action, decorator, FAILURE, portableMath, RUNNING, service, SUCCESS } from 'hordetree'
import { makeNoise, navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import { ACTIVITIES, distanceBetween, positionOf, type GameWorld } from './world.ts'

const attack = action({
  description: 'Faces its target and winds up, then strikes. A blow that misses still succeeds: it was struck.',
  params: {
    target: { type: 'entity', description: 'Whom to strike.' },
    windUp: { type: 'number', min: 0, description: 'Seconds before the blow.' },
    reach: { type: 'number', min: 0, description: 'How near the target must be when it lands, in metres.' },
    damage: { type: 'number', min: 0, description: 'Health that a hit takes.' },
    style: { type: 'enum', values: ['melee', 'arrow', 'slam'], default: 'melee', description: 'How the blow looks.' },
  },
  state: { began: 'f64' },
  start(_world: GameWorld, _eid, _params, ctx) {
    ctx.state.began = ctx.now
  },
  tick(world, eid, params, ctx) {
    const { target } = params
    if (target === undefined) return FAILURE
    const { x, z } = world.Position
    world.navigation.heading[eid] = portableMath.atan2(z[target] - z[eid], x[target] - x[eid])
    // The same tolerance as the engine's spans, so that rounding never costs a tick.
    const elapsed = ctx.now - ctx.state.began + 1e-6
    if (elapsed < params.windUp) {
      world.Enemy.windUp[eid] = elapsed / params.windUp
      return RUNNING
    }
    if (distanceBetween(world, eid, target) <= params.reach) world.Health.incoming[target] += params.damage
    if (params.style === 'arrow')
      world.announce({ kind: 'arrow', at: positionOf(world, eid), to: positionOf(world, target) })
    if (params.style === 'slam') world.announce({ kind: 'slam', at: positionOf(world, eid), radius: params.reach })
    return SUCCESS
  },
  stop(world, eid) {
    world.Enemy.windUp[eid] = 0
  },
})

const activity = decorator({
  description: 'Tells the game what the enemy is doing while its child runs, for colours and counts.',
  params: { name: { type: 'enum', values: ACTIVITIES, description: 'What to call it.' } },
  start(world: GameWorld, eid, { name }) {
    world.Enemy.activity[eid] = ACTIVITIES.indexOf(name)
    world.entered[name]++
  },
  tick: (_world, _eid, _params, ctx) => ctx.tickChild(0),
  canSleep: () => true,
})

const roar = service({
  description: 'Makes a noise that draws other enemies.',
  params: { radius: { type: 'number', min: 0, description: 'How far it carries, in metres.' } },
  run(world: GameWorld, eid, { radius }) {
    const at = positionOf(world, eid)
    makeNoise(world, at, radius)
    world.announce({ kind: 'roar', at, radius })
  },
})

/** Every node that the game's trees use, beside the built-in ones. */
export const nodes = { ...navigationLeaves, ...perceptionLeaves, attack, activity, roar }
