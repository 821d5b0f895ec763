import {
  createSnapshot,
  hashState,
  loadBehaviors,
  reloadTree,
  saveBehaviors,
  type Document,
  type StateOptions,
} from 'hordetree'
import { runtimeOf } from '../src/engine/runtime/index.ts'
import { StateList } from '../src/engine/state/state-list.ts'
import { createGame } from '../src/game/game.ts'
import enemy from '../trees/enemy.tree.json' with { type: 'json' }
import { garbagePerCall } from './garbage/measure.ts'
import { timeInTurn } from './stopwatch.ts'
import type { Report, Suite } from './suite.ts'

const REORDERED = {
  ...enemy,
  nodes: enemy.nodes.map((node) => (node.id === 'bout' ? { ...node, children: node.children!.toReversed() } : node)),
}

/** What a snapshot stands for: the arrays as they are in the game. */
function unpackedBytes(world: object, options: StateOptions): number {
  const { generations, order, parts } = StateList.of('unpackedBytes', runtimeOf(world), options).read('Measuring')
  const sizes = [
    ...order.map(({ pool }) => pool.capacity * pool.bytesPerSlot),
    ...parts.flatMap(({ part }) => part.gather().arrays.map(({ byteLength }) => byteLength)),
  ]
  return sizes.reduce((sum, size) => sum + size, generations.byteLength)
}

function measure(name: string, world: object, options: StateOptions, smoke: boolean, report: Report): void {
  const snapshot = createSnapshot(world, options)
  const [from, to] = [1, 0].map((value) => new Uint8Array(unpackedBytes(world, options)).fill(value))
  const capture = (): void => snapshot.capture()
  const restore = (): void => snapshot.restore()
  const fast = timeInTurn({ copy: () => to.set(from), capture, restore }, smoke ? 5 : 2000)
  const garbage = garbagePerCall(() => (capture(), restore()), smoke ? 5 : 200)
  const bytes = saveBehaviors(world, options)
  const slow = timeInTurn(
    {
      hash: () => hashState(world, options),
      save: () => saveBehaviors(world, options),
      load: () => loadBehaviors(world, bytes, options),
    },
    smoke ? 1 : 9,
  )
  // Each reload swaps to the other revision, so that there is always something to change.
  const revisions = [enemy, REORDERED]
  const { reload } = timeInTurn({ reload: () => reloadTree(world, revisions.reverse()[0] as Document) }, smoke ? 1 : 9)
  report.table[name] = {
    'state, kB': from.length / 1000,
    'snapshot, kB': snapshot.byteLength / 1000,
    'garbage, B': garbage,
    'save, kB': bytes.length / 1000,
    ...Object.fromEntries(Object.entries({ ...fast, ...slow, reload }).map(([work, ms]) => [`${work}, ms`, ms])),
  }
  for (const work of ['capture', 'restore'] as const)
    report.targets.push({
      name: `${name}: ${work} against a copy`,
      figure: fast[work] / fast.copy,
      unit: '×',
      atMost: 3,
    })
}

export const state: Suite = async ({ smoke }) => {
  const report: Report = { table: {}, targets: [] }
  const game = createGame({ enemies: smoke ? 100 : 10_000, seed: 1 })
  for (let frame = 0; frame < 60; frame++) game.step()
  measure('Agents alone', game.world, {}, smoke, report)
  measure('Whole game', game.world, { include: game.include }, smoke, report)
  return report
}
