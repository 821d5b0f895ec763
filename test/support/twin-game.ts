import {
  addComponent,
  addEntity,
  createWorld,
  getAllEntities,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  removeEntity,
} from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  condition,
  createBehaviorSystem,
  entityState,
  FAILURE,
  getActivePath,
  groupKey,
  hasBehavior,
  pauseBehavior,
  readBlackboard,
  reloadTree,
  resumeBehavior,
  RUNNING,
  sendGroupEvent,
  service,
  setGroup,
  setTickInterval,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, sequenceFrom } from './random-trees.ts'
import { documentOf, node } from './trees.ts'

const GROUPS = [0, 1, 2, 17, 300]

/** Only the captain gives defaults, and each revision gives others. */
const keysOf = (name, revision) => ({
  ...blackboard,
  foe: { type: 'entity' },
  morale: { type: 'f32', scope: 'group', ...(name === 'captain' && { default: 10 + revision }) },
  lives: { type: 'i32', scope: 'shared', ...(name === 'captain' && { default: 3 + revision }) },
})

const mainOf = (name, revision) =>
  documentOf(node('subtree', { tree: 'job' }), { name, blackboard: keysOf(name, revision) })

function nodesFor(weapon) {
  const nodes = { ...ownNodes, Scan: service({ run: (world, eid) => void world.log.push(`scan ${eid}`) }) }
  for (const name of CONDITIONS) nodes[name] = condition({ test: (_world, _eid, _params, ctx) => ctx.random() < 0.6 })
  for (const name of ACTIONS) {
    nodes[name] = action({
      state: { left: 'f32' },
      start: (_world, _eid, _params, ctx) => void (ctx.state.left = ctx.random() * 0.6),
      tick(world, eid, _params, ctx) {
        world.log.push(`${weapon} ${name} ${eid} ${ctx.dt}`)
        world.include.Position.x[eid] += ctx.dt
        return (ctx.state.left -= ctx.dt) > 0 ? RUNNING : ctx.random() < 0.7 ? SUCCESS : FAILURE
      },
      stop(world, eid, _params, aborted) {
        world.log.push(`${aborted ? 'halt' : 'stop'} ${name} ${eid}`)
        if (aborted && name === 'A') addComponent(world, addEntity(world), world.Loot)
      },
    })
  }
  return nodes
}

/**
 * A game with a little of everything that a world's state is made of, whose observers spawn and remove entities.
 * `jobs` are the revisions of the subtree that all its trees use.
 */
export function twinGame(jobs, { backend, budget }) {
  const [Enemy, Loot, Bar] = [{}, {}, {}]
  const include = {
    entities: entityState({ Enemy, Loot, Bar }),
    Position: { x: [] },
    bag: { gold: 0 },
    health: new Float32Array(1024),
  }
  const world = createWorld({ log: [], include, Loot })
  const system = createBehaviorSystem(world, { budget, seed: 7 })
  const jobOf = (revision) => documentOf(jobs[revision % jobs.length], { name: 'job', blackboard })
  const compile = (name, weapon, variant) =>
    compileTree(mainOf(name, 0), { nodes: nodesFor(weapon), subtrees: [jobOf(0)], backend, variant })
  const trees = [compile('captain', 'flag'), compile('grunt', 'sword', 'swordsman'), compile('grunt', 'bow', 'archer')]
  const all = () => getAllEntities(world).toSorted((a, b) => a - b)
  const having = (component) => all().filter((eid) => hasComponent(world, eid, component))

  observe(world, onAdd(Enemy), (eid) => {
    include.health[eid] = 100
    include.Position.x[eid] = 0
    addComponent(world, addEntity(world), Bar)
  })
  observe(world, onRemove(Enemy), () => {
    include.bag.gold++
    addComponent(world, addEntity(world), Loot)
    for (const bar of having(Bar).slice(0, 1)) removeEntity(world, bar)
  })

  /** All that happens follows from the seed. */
  function step(seed) {
    const next = sequenceFrom(Math.imul(seed, 0x9e3779b1))
    const pick = (list) => list[next(list.length)]
    const spawn = () => {
      const eid = addEntity(world)
      addComponent(world, eid, Enemy)
      addBehavior(world, eid, pick(trees), { group: pick(GROUPS), values: { a: next(4) } })
    }
    for (let count = 0; count < 3; count++) {
      const eid = pick(all().filter((each) => hasBehavior(world, each)))
      const deeds = [
        spawn,
        spawn,
        () => removeEntity(world, eid),
        () => removeEntity(world, eid),
        () => having(Loot).forEach((loot) => removeEntity(world, loot)),
        () => addBehavior(world, eid, pick(trees), { group: pick(GROUPS) }),
        () => setGroup(world, eid, pick(GROUPS)),
        () => setTickInterval(world, eid, 1 + next(3)),
        () => pick([pauseBehavior, resumeBehavior, resumeBehavior])(world, eid),
        () => sendGroupEvent(world, pick(GROUPS), 'ping'),
        () => agentKey(world, trees[0], 'foe', 'entity').set(eid, pick(all())),
        () => groupKey(world, pick(trees), 'morale', 'f32').set(pick(GROUPS), next(3)),
        () => sharedKey(world, pick(trees), 'lives', 'i32').set(next(3)),
        () => (include.bag[pick(['arrows', 'bolts'])] = next(9)),
        () => (include.health = include.health.map((value) => value / 2)),
      ]
      ;(eid === undefined ? spawn : pick(deeds))()
    }
    system(world, 0.1)
    const view = (eid) =>
      hasBehavior(world, eid) ? [eid, readBlackboard(world, eid), getActivePath(world, eid).map(({ id }) => id)] : eid
    return { log: world.log.splice(0), entities: all().map(view), gold: include.bag.gold }
  }
  const reload = (revision) => reloadTree(world, [jobOf(revision), mainOf('captain', revision)])
  return { world, trees, include, step, reload, jobOf }
}
