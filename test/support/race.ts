import { treeText } from './vite-project.ts'

export const runnerText = (limit = 10) =>
  treeText(
    'runner',
    [
      { id: 'decide', type: 'reactiveSelector', children: ['tired', 'run'] },
      { id: 'tired', type: 'guard', label: 'Tired', params: { when: `metres >= ${limit}` }, children: ['rest'] },
      { id: 'rest', type: 'wait', label: 'Rest', params: { seconds: 1000 } },
      { id: 'run', type: 'run', label: 'Run <i>on</i>' },
    ],
    { blackboard: { metres: { type: 'f32' }, luck: { type: 'f32' } } },
  )

/**
 * Files for `viteProject`: a recorded game that knows nothing of pauses, and draws in its frames. Runner n makes n/8 m
 * in a tick, and rests at 10 m. The game stands still at tick 200, until `game.until` is raised. Runner 4 joins in tick
 * 151. With `?leaks` it keeps state that the recorder does not know.
 */
export const RACE = {
  'index.html':
    '<!doctype html><title>The race</title><link rel="icon" href="data:,"><pre></pre><script type="module" src="/src/main.ts"></script>',
  'src/nodes.ts': `
    import { action, RUNNING } from 'hordetree'
    export const Metres = new Float32Array(8)
    export const nodes = { run: action({ tick: (_world, eid) => ((Metres[eid] += eid / 8), RUNNING) }) }`,
  'src/main.ts': `
    import { addEntity, createWorld } from 'bitecs'
    import { addBehavior, compileTree, createBehaviorSystem, entityState } from 'hordetree'
    import { attachDebugger, createRecorder } from 'hordetree/debug'
    import runner from '../trees/runner.tree.json'
    import { Metres, nodes } from './nodes'
    const tree = compileTree(runner, { nodes })
    const world = createWorld()
    const system = createBehaviorSystem(world, { bind: { metres: Metres } })
    const spawn = () => addBehavior(world, addEntity(world), tree)
    for (let nth = 0; nth < 3; nth++) spawn()
    const Score = new Float64Array(2)
    const leaks = location.search === '?leaks'
    let calls = 0
    const record = (passes) =>
      createRecorder(world, {
        include: { entities: entityState({}), Metres, Score },
        step(dt) {
          if (++Score[0] === 151) spawn()
          if (leaks) Score[1] = ++calls
          for (const end = Date.now() + game.stepMs; Date.now() < end; );
          for (let pass = 0; pass < passes; pass++) system(world, dt / passes)
        },
      })
    let recorder = record(1)
    function restartAtDoubleSpeed() {
      recorder.stop()
      Metres.fill(0)
      system(world, 0)
      Metres.fill(0)
      recorder = record(2)
      game.until = 50
    }
    globalThis.game = { recorder, restartAtDoubleSpeed, until: 200, stepMs: 0, seeks: 0, debug: () => attachDebugger(world) }
    recorder.onSeek(() => game.seeks++)
    while (recorder.tick < game.until) recorder.step(1 / 20)
    requestAnimationFrame(function frame(time) {
      requestAnimationFrame(frame)
      if (recorder.tick < game.until) game.gapMs ??= time - game.time
      game.time = time
      if (recorder.tick < game.until) recorder.step(1 / 20)
      document.querySelector('pre').textContent = Score[0] + ': ' + Metres.slice(1, 4).join(' ')
    })`,
  'trees/runner.tree.json': runnerText(),
}
