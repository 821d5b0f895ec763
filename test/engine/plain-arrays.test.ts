import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { expect, test } from 'vitest'
import { stage } from '../support/trees.ts'

const sparse = () => Object.assign([], { 1: 0.1, 2: NaN, 4: -0, 5: 2 ** 53 })

test('plain arrays are saved with their lengths and their unset entries', () => {
  const { world } = stage('succeed')
  const include = { Health: { current: sparse() }, gold: [7], none: [] }
  const later = { Health: { current: [9, 9] }, gold: [1, 2, 3], none: [4] }
  loadBehaviors(world, saveBehaviors(world, { include }), { include: later })
  expect(later).toStrictEqual({ Health: { current: sparse() }, gold: [7], none: [] })
  expect(hashState(world, { include: later })).toBe(hashState(world, { include }))
})

test('a snapshot rolls a plain array back in place, as often as it grows', () => {
  const { world } = stage('succeed')
  const health = sparse()
  const include = { health }
  const snapshot = createSnapshot(world, { include })
  const hash = hashState(world, { include })
  for (const eid of [0, 40]) {
    health[eid] = 0
    expect(hashState(world, { include })).not.toBe(hash)
    snapshot.restore()
    expect(health).toStrictEqual(sparse())
  }
  health[9] = 3
  snapshot.capture()
  health.length = 0
  snapshot.restore()
  expect(health[9]).toBe(3)
})

test('a save outlasts a change between plain and typed arrays', () => {
  const { world } = stage('succeed')
  const [typed, plain] = [new Float32Array(4).fill(9), []]
  loadBehaviors(world, saveBehaviors(world, { include: { a: Object.assign([], { 1: 5 }) } }), { include: { a: typed } })
  loadBehaviors(world, saveBehaviors(world, { include: { a: typed } }), { include: { a: plain } })
  expect(plain).toEqual([0, 5, 0, 0])
})

test('an entry that is no number is named, and a load then changes nothing', () => {
  const { world } = stage('succeed')
  const bytes = saveBehaviors(world, { include: { gold: [1], Name: { text: [] } } })
  const include = { gold: [2], Name: { text: [0, 'Ann'] } }
  expect(() => saveBehaviors(world, { include })).toThrow('"Name.text[1]" is "Ann"')
  expect(() => loadBehaviors(world, bytes, { include })).toThrow('"Name.text[1]" is "Ann"')
  expect(include.gold).toEqual([2])
  expect(() => saveBehaviors(world, { include: { Enemy: {} } })).toThrow('A tag goes in entityState()')
})
