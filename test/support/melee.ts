import { addEntity, createWorld, removeEntity } from 'bitecs'
import { createBehaviorSystem, entityState, hashState } from 'hordetree'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  navMeshFromPlan,
  pushNavigator,
  steer,
  stopThreads,
  walkTo,
} from 'hordetree/navigation'

const BODIES = [
  ...Array.from({ length: 12 }, () => ({})),
  { radius: 0.2 },
  { radius: 0.9 },
  { radius: 0 },
  { radius: 0.6, pushable: false },
  { flies: true },
  { acceleration: 6 },
  { turnRate: 3 },
  { layers: 2, collidesWith: 2 },
]

const FRAME_LENGTHS = [1 / 60, 1 / 60, 1 / 60, 1 / 30, 0, 0.13]

/** A crowd with every kind of body, order and mishap. It needs no Node, so a browser can run it too. */
export function melee({ seed, count, gap = 0, capacity = count + gap + 40, ...options }) {
  const dice = { state: seed }
  const random = () => (dice.state = (Math.imul(dice.state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  const pick = (list) => list[Math.floor(random() * list.length)]
  const size = Math.ceil(Math.sqrt(count * 3))
  const point = () => ({ x: random() * size, y: random() * size, z: 0 })
  const walls = Array.from({ length: count / 60 }, point).map(({ x, y }) => ({
    x,
    y,
    width: 0.2 + random() * 5,
    height: 0.2 + random(),
  }))
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: size, height: size }, walls })
  const position = { x: new Float32Array(capacity), y: new Float32Array(capacity) }
  const world = createWorld({ navigation: createNavigation({ navMesh, position, ...options }) })
  const system = createNavigationSystem(world)
  createBehaviorSystem(world)
  const rallies = [point(), point()]
  const heap = point()

  function put(eid, { x, y }) {
    position.x[eid] = x
    position.y[eid] = y
  }
  const order = (eid) => walkTo(world, eid, random() < 0.3 ? pick(rallies) : point(), { speed: 1 + random() * 5 })
  function spawn() {
    const eid = addEntity(world)
    put(eid, random() < 0.05 ? heap : point())
    addNavigator(world, eid, pick(BODIES))
    if (random() < 0.9) order(eid)
    return eid
  }

  const all = Int32Array.from({ length: count }, (_, index) => {
    for (let others = 0; others < gap && index === count >> 1; others++) addEntity(world)
    return spawn()
  })
  const mishaps = [
    order,
    (eid) => pushNavigator(world, eid, { x: random() * 60 - 30, y: random() * 60 - 30, z: 0 }),
    (eid) => steer(world, eid, { x: random() - 0.5, y: random() - 0.5, z: 0 }, 3),
    (eid) => put(eid, pick([point(), heap, { x: NaN, y: 3 }, { x: 1e30, y: -Infinity }])),
    (eid) => {
      removeEntity(world, eid)
      all[all.indexOf(eid)] = spawn()
    },
  ]
  const include = { entities: entityState({}), navigation: world.navigation, position, dice, all }
  return {
    world,
    include,
    system,
    step() {
      for (let left = count / 200; random() < left; left--) pick(mishaps)(pick(all))
      system(world, pick(FRAME_LENGTHS))
    },
    hash: () => hashState(world, { include }),
  }
}

/** The hash after every tenth frame. Between those, other threads and events get their turn. */
export async function playMelee({ frames, ...options }) {
  const game = melee(options)
  const hashes = []
  for (let frame = 1; frame <= frames; frame++) {
    game.step()
    if (frame % 10 !== 0) continue
    hashes.push(game.hash())
    await new Promise((resolve) => setTimeout(resolve))
  }
  stopThreads(game.world)
  return { kernel: game.world.navigation.kernel, hashes }
}
