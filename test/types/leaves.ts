// Checked by the type checker, never run: each @ts-expect-error fails the check if its mistake is accepted.
import { createWorld } from 'bitecs'
import { action, addBehavior, agentKey, compileTree, condition, SUCCESS, type Document, type Vec3 } from 'hordetree'
import { expectTypeOf } from 'vitest'

declare const document: Document

const shoot = action({
  params: {
    range: { type: 'number', default: 5 },
    note: { type: 'string', optional: true },
    mode: { type: 'enum', values: ['burst', 'single'] },
    foe: { type: 'entity' },
    hit: { type: 'vec3', write: true },
    route: { type: 'list', of: { type: 'vec3' } },
    aim: { type: 'point' },
    mark: { type: 'point', write: true },
    gun: { type: 'record', fields: { shots: { type: 'integer' } } },
  },
  state: { heat: 'f32', isJammed: 'bool' },
  tick(_world: { ammo: Int32Array }, _eid, params, { state }) {
    expectTypeOf(params.range).toEqualTypeOf<number>()
    expectTypeOf(params.note).toEqualTypeOf<string | undefined>()
    expectTypeOf(params.mode).toEqualTypeOf<'burst' | 'single'>()
    expectTypeOf(params.foe).toEqualTypeOf<number | undefined>()
    expectTypeOf(params.gun.shots).toEqualTypeOf<number>()
    expectTypeOf(state).toEqualTypeOf<{ heat: number; isJammed: boolean }>()
    params.hit = params.route[0]
    expectTypeOf(params.aim).toEqualTypeOf<Readonly<Vec3>>()
    params.mark = params.aim
    // @ts-expect-error: not declared with `write`
    params.range = 1
    return SUCCESS
  },
})

// @ts-expect-error: not a status
action({ tick: () => true })

const isDark = condition({ test: (world: { night: boolean }) => world.night })
const tree = compileTree(document, { nodes: { shoot, isDark, always: condition({ test: () => true }) } })
const world = createWorld({ ammo: new Int32Array(), night: true })
addBehavior(world, 1, tree)
addBehavior(world, 1, compileTree(document))
// @ts-expect-error: this world lacks what isDark reads
addBehavior(createWorld({ ammo: new Int32Array() }), 1, tree)

expectTypeOf(agentKey(world, tree, 'home', 'vec3').get(1)).toEqualTypeOf<Vec3>()
// @ts-expect-error: a bool key takes no number
agentKey(world, tree, 'armed', 'bool').set(1, 1)
