import { addEntity, createWorld, getAllEntities, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  bindKeys,
  clearCooldown,
  compileTree,
  condition,
  createBehaviorSystem,
  entityState,
  FAILURE,
  groupKey,
  hasBehavior,
  pauseBehavior,
  reloadTree,
  resetBehavior,
  resumeBehavior,
  RUNNING,
  sendEvent,
  sendGroupEvent,
  service,
  setGroup,
  setTickInterval,
  sharedKey,
  SUCCESS,
  wake,
} from 'hordetree'
import { ownNodes, sequenceFrom } from './random-trees.ts'
import { documentOf, node } from './trees.ts'

const GROUPS = [0, 1, 40]
const CAPACITY = 512

const blackboard = {
  a: { type: 'i32' },
  b: { type: 'i32' },
  c: { type: 'i32', scope: 'group' },
  lives: { type: 'i32', scope: 'shared' },
  phase: { type: 'string', scope: 'shared' },
  mood: { type: 'string' },
  foe: { type: 'entity' },
  boss: { type: 'entity', scope: 'shared' },
}

const QUESTIONS = [
  'P()',
  'Q()',
  'R()',
  'a > 1',
  'b < 2',
  'c == 1 || lives > 1',
  "phase == 'war'",
  "mood == 'war' && P()",
  "event('ping')",
  'foe',
  'boss && a != 0',
  'b > 1 && a > 1',
  "b < 2 && (a == 1 || event('ping'))",
  "lives > 1 || !(b > 2 && mood == 'war')",
  'b + c > 2 && P() && a < 3',
  'lives < 2 || Q() || a > 2',
  'boss && (b > 1 && !foe || R())',
]

/** The same tree, but it asks about keys of every kind, and sets them, and its times are long enough to sleep through. */
function vary({ type, params, children }, next) {
  const pick = (...choices) => choices[next(choices.length)]
  if (type === 'succeed') return node('set', { key: pick('a', 'b', 'c', 'lives'), value: next(3) })
  const varied = { ...params }
  if (params?.when) varied.when = `${pick('', '!')}(${pick(...QUESTIONS)})`
  if (params?.seconds) varied.seconds = pick(params.seconds * 4, params.seconds * 4, { key: 'a' })
  if (type === 'semaphore' && next(3) > 0) varied.target = { key: pick('foe', 'boss') }
  if (type === 'B') varied.gate = { key: pick('foe', 'boss') }
  if (type === 'E') varied.level = { key: pick('a', 'b', 'c', 'lives') }
  return { type, params: varied, children: children.map((child) => vary(child, next)) }
}

function nodesFor(game) {
  const { include } = game
  const noted = (name, options) =>
    action({
      ...options,
      start(world, eid, params, ctx) {
        game.log.push(`start ${name} ${eid} at ${ctx.now} after ${ctx.dt}`)
        options.start?.(world, eid, params, ctx)
      },
      tick(world, eid, params, ctx) {
        game.ticks++
        return options.tick(world, eid, params, ctx)
      },
      stop: (_world, eid, _params, aborted) => void game.log.push(`${aborted ? 'halt' : 'stop'} ${name} ${eid}`),
    })
  return {
    ...ownNodes,
    Scan: service({ run: (_world, eid) => void game.log.push(`scan ${eid}`) }),
    P: condition({
      test: (_world, eid) => include.lamps[eid] > 0,
      canSleep: (_world, eid, _params, ctx) => ctx.wakeOnChange(include.lamps, eid),
    }),
    Q: condition({ test: (_world, eid) => include.letters[eid] > 0, canSleep: () => true }),
    R: condition({
      test: () => include.weather.rain > 0,
      canSleep: (_world, _eid, _params, ctx) => ctx.wakeOnChange(include.weather, 'rain'),
    }),
    // Two spans, one after the other.
    A: noted('A', {
      state: { until: 'f64', isLast: 'bool' },
      start: (_world, _eid, _params, { state, now, random }) =>
        void Object.assign(state, { until: now + random(), isLast: false }),
      tick(_world, _eid, _params, { state, now }) {
        if (now < state.until) return RUNNING
        if (state.isLast) return SUCCESS
        Object.assign(state, { until: now + 0.35, isLast: true })
        return RUNNING
      },
      canSleep: (_world, _eid, _params, ctx) => ctx.wakeAt(ctx.state.until),
    }),
    B: noted('B', {
      params: { gate: { type: 'entity' } },
      tick: (_world, _eid, { gate }) => (gate === undefined ? FAILURE : include.lamps[gate] ? SUCCESS : RUNNING),
      canSleep: (_world, _eid, { gate }, ctx) => gate !== undefined && ctx.wakeOnChange(include.lamps, gate),
    }),
    C: noted('C', { tick: (_world, eid) => (include.letters[eid] === 2 ? FAILURE : RUNNING), canSleep: () => true }),
    // Polled, and meddles with those before it and after it.
    D: noted('D', {
      tick(_world, eid, _params, ctx) {
        game.log.push(`tick D ${eid} ${ctx.dt}`)
        if (ctx.random() < 0.1) game.meddle((bound) => Math.floor(ctx.random() * bound))
        return ctx.random() < 0.7 ? RUNNING : SUCCESS
      },
    }),
    E: noted('E', {
      params: { level: { type: 'number' } },
      tick: (_world, _eid, { level }) => (level === 2 ? SUCCESS : RUNNING),
      canSleep: () => true,
    }),
    F: noted('F', { tick: () => RUNNING, canSleep: (_world, eid) => eid % 3 > 0 }),
  }
}

/** A game whose agents mostly wait, for all the things that can wake them. `jobs` are the revisions of its tree. */
export function sleepyGame(jobs, { backend, budget, sleep, agents, seed }) {
  const include = {
    entities: entityState({}),
    lamps: new Uint8Array(CAPACITY),
    letters: new Uint8Array(CAPACITY),
    b: seed % 2 === 0 ? new Float32Array(CAPACITY) : Array(CAPACITY).fill(0),
    weather: { rain: 0 },
  }
  const world = createWorld()
  const system = createBehaviorSystem(world, { budget, sleep, bind: { b: include.b } })
  const game = { world, include, log: [], ticks: 0 }
  const documentFor = (revision) => {
    const job = jobs[revision % jobs.length].children[1]
    const rest = node('cooldown', { name: 'rest', seconds: 1 }, node('waitForEvent', { name: 'ping' }))
    return documentOf(node('sequence', vary(job, sequenceFrom(seed)), rest), { blackboard })
  }
  const tree = compileTree(documentFor(0), { nodes: nodesFor(game), backend })

  function spawn(next) {
    const eid = addEntity(world)
    include.lamps[eid] = next(2)
    addBehavior(world, eid, tree, { group: GROUPS[next(3)], once: next(12) === 0, values: { a: next(4), b: next(4) } })
  }

  game.rebind = (b) => bindKeys(world, { b: (include.b = b) })

  game.meddle = (next) => {
    const pick = (list) => list[next(list.length)]
    const all = getAllEntities(world).toSorted((a, b) => a - b)
    const eid = pick(all.filter((each) => hasBehavior(world, each)))
    const deeds = [
      () => spawn(next),
      () => removeEntity(world, eid),
      () => setGroup(world, eid, pick(GROUPS)),
      () => setTickInterval(world, eid, seed % 3 === 0 ? 1 + next(3) : 1),
      () => pick([pauseBehavior, resumeBehavior, resumeBehavior])(world, eid),
      () => resetBehavior(world, eid),
      () => clearCooldown(world, eid, 'rest'),
      () => sendEvent(world, eid, 'ping'),
      () => sendGroupEvent(world, pick(GROUPS), 'ping'),
      () => agentKey(world, tree, 'a', 'i32').set(eid, next(4)),
      () => agentKey(world, tree, 'mood', 'string').set(eid, pick(['war', 'peace'])),
      () => agentKey(world, tree, 'foe', 'entity').set(eid, pick(all)),
      () => groupKey(world, tree, 'c', 'i32').set(pick(GROUPS), next(4)),
      () => sharedKey(world, tree, 'lives', 'i32').set(next(4)),
      () => sharedKey(world, tree, 'phase', 'string').set(pick(['war', 'peace'])),
      () => sharedKey(world, tree, 'boss', 'entity').set(pick(all)),
      () => removeEntity(world, sharedKey(world, tree, 'boss', 'entity').get() ?? eid),
      () => (include.b[eid] = next(4)),
      () => game.rebind(include.b.map((value) => (value + 1) % 4)),
      () => (include.lamps[eid] ^= 1),
      () => (include.weather.rain ^= 1),
      () => {
        include.letters[eid] = next(3)
        wake(world, eid)
      },
    ]
    ;(eid === undefined ? deeds[0] : pick(deeds))()
  }

  /** All that happens follows from the seed. */
  game.step = (stepSeed) => {
    const next = sequenceFrom(Math.imul(stepSeed, 0x9e3779b1))
    for (let count = next(3); count > 0; count--) game.meddle(next)
    system(world, [0.1, 0.1, 0.05, 0][next(4)])
    return game.log.splice(0)
  }
  game.reload = (revision) => reloadTree(world, documentFor(revision))

  const next = sequenceFrom(seed)
  for (let count = 0; count < agents; count++) spawn(next)
  return game
}
