import { addBehavior, compileTree, hashState, parseTree } from 'hordetree'
import { createRecorder } from 'hordetree/debug'
import { addNavigator, addSenses } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { createGame, spawn } from '../../examples/recipes/game.ts'
import { nodes } from '../../examples/recipes/nodes.ts'
import { read } from '../support/manual.ts'

const tree = compileTree(parseTree(read('examples/recipes/melee-mob.tree.json')), { nodes })

const everything = ({ Position, navigation, perception }) => ({ Position, navigation, perception })

function recordedFight(furtherOf) {
  const { world, step } = createGame(Array(12).fill('.'.repeat(12)))
  spawn(world, 0, 9, 6)
  for (const y of [4, 6, 8]) {
    const eid = spawn(world, 1, 2, y)
    addNavigator(world, eid)
    addSenses(world, eid)
    addBehavior(world, eid, tree)
  }
  const { Health } = world
  const recorder = createRecorder(world, { include: { Health, ...furtherOf(world) }, step })
  const hash = () => hashState(world, { include: { Health, ...everything(world) } })
  const play = () => [hash(), ...Array.from({ length: 100 }, () => (recorder.step(1 / 30), hash()))]
  return { recorder, hash, play }
}

test.each([
  ['none of them', () => ({})],
  ['navigation alone', ({ navigation }) => ({ navigation })],
  ['one axis', ({ Position }) => ({ across: Position.x })],
])('navigation, perception and positions are recorded when "include" lists %s', (_, furtherOf) => {
  const [first, fresh] = [recordedFight(furtherOf), recordedFight(furtherOf)]
  const hashes = first.play()
  fresh.recorder.load(first.recorder.save())
  for (const { recorder, hash } of [first, fresh]) {
    for (const tick of [50, 3, 80, 100]) {
      recorder.seek(tick)
      expect([tick, hash()]).toEqual([tick, hashes[tick]])
    }
  }
})

test('what "include" lists, at any depth, is not recorded twice', () => {
  const nested = ({ Position, ...world }) => ({ ...everything(world), Position: { inner: { ...Position } } })
  const { recorder, play } = recordedFight(nested)
  play()
  const namesIn = (bytes) => new TextDecoder().decode(bytes).match(/\((navigation|perception|position\.\w)\)/g)
  expect(namesIn(recorder.save())).toBe(null)

  const bare = recordedFight(() => ({}))
  bare.play()
  expect(new Set(namesIn(bare.recorder.save())).size).toBe(4)
})
