import Ajv from 'ajv'
import { action, agentKey, compileTree, condition, promiseAction, readBlackboard, SUCCESS, treeSchema } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, problemsOf, stage } from '../support/trees.ts'

const POINT = { type: 'point' } as const
const blackboard = { flat: { type: 'vec2', default: [1, 2] }, deep: { type: 'vec3', default: [3, 4, 5] } }
const [FLAT, DEEP] = [
  { x: 1, y: 2, z: NaN },
  { x: 3, y: 4, z: 5 },
]

function leaves(seen = []) {
  const note = (...points) => (seen.push(...points.map((point) => ({ ...point }))), SUCCESS)
  return {
    look: action({ params: { at: POINT }, tick: (_world, _eid, { at }) => note(at) }),
    lookFlat: action({ params: { at: { type: 'vec2' } }, tick: (_world, _eid, { at }) => note(at) }),
    tour: action({
      params: {
        stops: { type: 'list', of: POINT },
        end: { type: 'record', fields: { at: { ...POINT, default: { x: 8, y: 9 } } } },
      },
      tick: (_world, _eid, { stops, end }) => note(...stops, end.at),
    }),
    sees: condition({ params: { at: POINT }, test: (_world, _eid, { at }) => note(at) === SUCCESS }),
    ask: promiseAction({ params: { at: POINT }, start: async (_world, _eid, { at }) => void seen.push(at) }),
    copy: action({
      params: { from: POINT, into: { ...POINT, write: true } },
      tick: (_world, _eid, params) => ((params.into = params.from), SUCCESS),
    }),
    fill: action({
      params: { into: { ...POINT, write: true } },
      tick: (_world, _eid, { into }) => note(Object.assign(into, { x: 6, y: 7, z: 8 })),
    }),
  }
}

describe.each(BACKENDS)('a point param, %s', (backend) => {
  function run(root, options) {
    const seen = []
    const scene = stage(root, { nodes: leaves(seen), backend, blackboard, ...options })
    const eid = scene.spawn()
    scene.tick()
    return { ...scene, eid, seen, keys: readBlackboard(scene.world, eid) }
  }

  test.each([
    [[1, 2], FLAT],
    [{ x: 1, y: 2 }, FLAT],
    [{ key: 'flat' }, FLAT],
    [[3, 4, 5], DEEP],
    [{ x: 3, y: 4, z: 5 }, DEEP],
    [{ key: 'deep' }, DEEP],
  ])('reads %j alone, in a list, in a record and in a promise', (at, point) => {
    const root = node('sequence', node('look', { at }), node('tour', { stops: [at], end: { at } }), node('ask', { at }))
    expect(run(root).seen).toEqual([point, point, point, point])
  })

  test('mixes both kinds in a list, and takes a flat default', () => {
    const { seen } = run(node('tour', { stops: [{ key: 'deep' }, [1, 2], { key: 'flat' }], end: {} }))
    expect(seen).toEqual([DEEP, FLAT, FLAT, { x: 8, y: 9, z: NaN }])
  })

  test('is an argument in an expression', () => {
    expect(run(node('check', { when: 'sees(flat) && sees(deep)' })).seen).toEqual([FLAT, DEEP])
  })

  test('gives no z to a vec2 param of the same key', () => {
    const at = { key: 'flat' }
    const { seen } = run(node('sequence', node('look', { at }), node('lookFlat', { at })))
    expect(seen).toStrictEqual([FLAT, { x: 1, y: 2 }])
  })

  test("follows a subtree's mapping", () => {
    const inner = documentOf(node('look', { at: { key: 'to' } }), { name: 'in', blackboard: { to: { type: 'vec2' } } })
    const uses = [{ key: 'flat' }, [1, 2]].map((to) => node('subtree', { tree: 'in', to }))
    expect(run(node('sequence', ...uses), { subtrees: [inner] }).seen).toEqual([FLAT, FLAT])
  })

  test('drops the z that is written to a vec2, whole or by axis', () => {
    const into = { key: 'flat' }
    expect(run(node('copy', { from: { key: 'deep' }, into })).keys).toEqual({ flat: { x: 3, y: 4 }, deep: DEEP })
    expect(run(node('copy', { from: [6, 7], into })).keys.flat).toEqual({ x: 6, y: 7 })
    const { keys, seen } = run(node('fill', { into }))
    expect([keys, seen]).toEqual([{ flat: { x: 6, y: 7 }, deep: DEEP }, [{ x: 6, y: 7, z: NaN }]])
  })

  test('writes all of a vec3, and refuses to make up its z', () => {
    const into = { key: 'deep' }
    expect(run(node('fill', { into })).keys.deep).toEqual({ x: 6, y: 7, z: 8 })
    expect(() => run(node('copy', { from: { key: 'flat' }, into }))).toThrow(/"deep".*NaN/)
  })

  test("reads each agent's own key", () => {
    const { world, tree, spawn, tick, seen } = run(node('look', { at: { key: 'flat' } }))
    agentKey(world, tree, 'flat', 'vec2').set(spawn(), { x: 6, y: 7 })
    tick()
    expect(seen.slice(1)).toEqual([FLAT, { x: 6, y: 7, z: NaN }])
  })

  test('reads and writes { x, y } arrays that are bound to a vec2', () => {
    const Position = { x: new Float32Array([0, 10]), y: [0, 20] }
    const root = node('sequence', node('look', { at: { key: 'flat' } }), node('fill', { into: { key: 'flat' } }))
    const { seen, eid } = run(root, { bind: { flat: Position } })
    expect([seen[0], Position.x[eid], Position.y[eid]]).toEqual([{ x: 10, y: 20, z: NaN }, 6, 7])
    expect(() => run(root, { bind: { deep: Position } })).toThrow('For { x, y }, declare it as vec2.')
  })
})

test.each([
  [undefined, 'is missing. It must be 2 or 3 numbers'],
  [[1], 'must be 2 or 3 numbers'],
  [[1, 2, 3, 4], 'must be 2 or 3 numbers'],
  [{ x: 1, z: 2 }, '"at.y" is missing'],
  [[1, 2, null], 'must be a number'],
  [{ key: 'count' }, 'needs a key of type vec3 or vec2'],
])('%j is no point', (at, message) => {
  const document = documentOf(node('look', { at }), { blackboard: { count: { type: 'f32' } } })
  expect(problemsOf(() => compileTree(document, { nodes: leaves() }))[0].message).toContain(message)
})

test('the schema takes a point of two or three numbers, or a key', () => {
  const isValid = new Ajv({ strict: false }).compile(treeSchema(leaves()))
  const takes = (at) => isValid(documentOf(node('look', { at }), { blackboard }))
  expect([[1, 2], [1, 2, 3], { x: 1, y: 2 }, DEEP, { key: 'flat' }].filter((at) => !takes(at))).toEqual([])
  expect([[1], [1, 2, 3, 4], { x: 1, z: 2 }].filter(takes)).toEqual([])
})
