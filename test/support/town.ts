import { treeText } from './vite-project.ts'

const walker = treeText(
  'walker',
  [
    { id: 'decide', type: 'reactiveSelector', children: ['scared', 'jumpy', 'errand'] },
    { id: 'scared', type: 'guard', label: 'Scared', params: { when: 'fear > 0.5' }, children: ['hide'] },
    { id: 'hide', type: 'wait', label: 'Hide', params: { seconds: 1000 } },
    { id: 'jumpy', type: 'guard', label: 'Jumpy', params: { when: 'isNervous && hearsNoise()' }, children: ['listen'] },
    { id: 'listen', type: 'wait', label: 'Listen', params: { seconds: 1000 } },
    { id: 'errand', type: 'sequence', children: ['walk', 'break'] },
    { id: 'walk', type: 'walk', label: 'Walk to <b>work</b>', params: { speed: { key: 'speed' } } },
    { id: 'break', type: 'subtree', params: { tree: 'rest' } },
  ],
  {
    blackboard: {
      fear: { type: 'f32' },
      home: { type: 'vec2' },
      isNervous: { type: 'bool' },
      mood: { type: 'enum', values: ['calm', 'cross'] },
      speed: { type: 'f32', default: 2 },
    },
  },
)

/**
 * Files for `viteProject`: a game with no screen, and no code for the debugger. Entities 1 to 300 have no speed and so
 * never end their walk, and the next 20 flip between walking and listening. `?agents=` sets the size of the crowd.
 */
export const TOWN = {
  'index.html':
    '<!doctype html><title>Town</title><link rel="icon" href="data:,"><script type="module" src="/src/main.ts"></script>',
  'src/nodes.ts': `
    import { action, condition, RUNNING, SUCCESS } from 'hordetree'
    export const nodes = {
      hearsNoise: condition({ test: (_world, _eid, _params, ctx) => ctx.now % 0.4 < 0.2 }),
      walk: action({
        params: { speed: { type: 'number' } },
        state: { left: 'f32' },
        start(_world, _eid, _params, ctx) { ctx.state.left = 0.6 + ctx.random() },
        tick: (_world, _eid, { speed }, ctx) => ((ctx.state.left -= speed * ctx.dt) > 0 ? RUNNING : SUCCESS),
      }),
    }`,
  'src/main.ts': `
    import { addEntity, createWorld, removeEntity } from 'bitecs'
    import { addBehavior, compileTree, createBehaviorSystem, readBlackboard } from 'hordetree'
    import rest from '../parts/rest.tree.json'
    import walker from '../trees/walker.tree.json'
    import { nodes } from './nodes'
    const trees = { walker: compileTree(walker, { nodes, subtrees: [rest] }), rest: compileTree(rest) }
    const world = createWorld()
    const system = createBehaviorSystem(world)
    function spawn(values = {}) {
      const eid = addEntity(world)
      addBehavior(world, eid, trees.walker, { values })
      return eid
    }
    const agents = Number(new URLSearchParams(location.search).get('agents') ?? 1000)
    for (let nth = 0; nth < agents; nth++) spawn({ speed: nth < 300 ? 0 : 2, isNervous: nth >= 300 && nth < 320 })
    globalThis.game = {
      world,
      times: [],
      spawn,
      kill: (eid) => removeEntity(world, eid),
      retire: (eid) => addBehavior(world, eid, trees.rest),
      blackboard: (eid) => readBlackboard(world, eid),
    }
    requestAnimationFrame(function frame(time) {
      requestAnimationFrame(frame)
      game.times.push(time)
      system(world, 1 / 30)
    })`,
  'trees/walker.tree.json': walker,
  'parts/rest.tree.json': treeText('rest', [{ id: 'sit', type: 'wait', label: 'Sit', params: { seconds: 0.5 } }]),
}
