import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createBehaviorSystem,
  entityState,
  hashState,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { createRecorder } from 'hordetree/debug'
import { documentOf, node } from './trees.ts'

/** Above this many numbers, a recorder does not hash an array after each tick. */
export const LARGE = 200_000

const blackboard = { health: { type: 'f32', default: 100 } }

/** Agents walk, and lose `1 + eid` health each second. They flee once the guard says so. */
export const cowardOf = (when = 'health < 30', walk = node('Walk', { speed: 1 })) =>
  documentOf(node('reactiveSelector', node('guard', { when }, 'Flee'), walk), { name: 'coward', blackboard })

/** A small game with a recorder. An input of `{ spawn }` or `{ remove }` does that. `extra` runs in each frame. */
export function recordedGame({
  document = cowardOf(),
  agents = 3,
  size = 64,
  extra,
  moreNodes,
  listsEntities = true,
  ...options
} = {}) {
  const [Health, Position] = [new Float32Array(64), { x: new Float32Array(size) }]
  const include = { ...(listsEntities && { entities: entityState() }), Health, Position }
  const world = createWorld()
  const system = createBehaviorSystem(world, { bind: { health: Health } })
  const nodes = {
    Walk: action({
      params: { speed: { type: 'number' } },
      tick: (_world, eid, { speed }, { dt }) => ((Position.x[eid] += speed * dt), RUNNING),
    }),
    Flee: action({ tick: (_world, eid, _params, { dt }) => ((Position.x[eid] -= 3 * dt), RUNNING) }),
    Hit: action({ tick: (_world, eid) => ((Position.x[eid] += 100), SUCCESS) }),
    ...moreNodes,
  }
  const game = {
    world,
    include,
    system,
    nodes,
    tree: compileTree(document, { nodes }),
    /** By tick, from the first time that it was played. */
    hashes: [],
    hash: () => hashState(world, { include }),
    spawn() {
      const eid = addEntity(world)
      Health[eid] = 100
      addBehavior(world, eid, game.tree)
      return eid
    },
    recorder: createRecorder(world, {
      include,
      step(dt, input) {
        if (input?.spawn) game.spawn()
        if (input?.remove) removeEntity(world, input.remove)
        system(world, dt)
        for (let eid = 0; eid < Health.length; eid++) Health[eid] -= (1 + eid) * dt
        extra?.(game, input)
      },
      ...options,
    }),
    play(frames, inputOf = () => undefined) {
      for (let frame = 0; frame < frames; frame++) {
        game.hashes[game.recorder.tick] ??= game.hash()
        game.recorder.step(0.25, inputOf(game.recorder.tick + 1))
        game.hashes[game.recorder.tick] = game.hash()
      }
      return game
    },
    /** The ticks, of these, at which a seek gives another state than the first time. */
    wrongAmong: (...ticks) => ticks.filter((tick) => (game.recorder.seek(tick), game.hash() !== game.hashes[tick])),
  }
  for (let count = 0; count < agents; count++) game.spawn()
  return game
}

export function errorOf(work) {
  try {
    work()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown.')
}
