// Checked by the type checker, never run: each @ts-expect-error fails the check if its mistake is accepted.
import { action, buildTree, condition, service, SUCCESS } from 'hordetree'

const nodes = {
  shoot: action({
    params: {
      target: { type: 'entity' },
      range: { type: 'number', default: 5 },
      hits: { type: 'integer', write: true, optional: true },
    },
    tick: () => SUCCESS,
  }),
  go: action({ params: { to: { type: 'point' } }, tick: () => SUCCESS }),
  isDark: condition({ test: () => true }),
  scan: service({ run: () => {} }),
}
const blackboard = {
  foe: { type: 'entity' },
  ammo: { type: 'i32' },
  home: { type: 'vec3' },
  spot: { type: 'vec2' },
  mood: { type: 'enum', values: ['calm'] },
} as const

buildTree({ name: 'right', nodes, blackboard }, (make) =>
  make.parallel(
    { success: 'one' },
    make.shoot({ target: { key: 'foe' }, range: { key: 'ammo' }, hits: { key: 'ammo' } }),
    make.guard(
      { when: "min(ammo, 2.5e3) > 0 && !isDark() || home.x < .5 && mood == 'no such key' && true" },
      make.isDark(),
    ),
    make.go({ to: [1, 2] }),
    make.go({ to: { x: 1, y: 2, z: 3 } }),
    make.go({ to: { key: 'home' } }),
    make.go({ to: { key: 'spot' } }),
    make.utilitySelector({ scores: ['ammo / 2', 1] }, make.succeed(), make.repeat(make.fail())),
    make.switch({ key: 'mood', cases: ['calm'] }, make.set({ key: 'ammo', value: 'ammo - 1' })),
    make.service({ run: 'scan()', seconds: 1 }, make.subtree({ tree: 'other', speed: 2, enemy: { key: 'foe' } })),
  ),
)

buildTree({ name: 'wrong', nodes, blackboard }, (make) =>
  make.sequence(
    // @ts-expect-error: no such node
    make.shooot(),
    // @ts-expect-error: a required param is missing
    make.shoot({ range: 1 }),
    // @ts-expect-error: no such param
    make.shoot({ target: { key: 'foe' }, rnage: 1 }),
    // @ts-expect-error: the wrong type of value
    make.wait({ seconds: 'long' }),
    // @ts-expect-error: a point has two or three numbers
    make.go({ to: [1] }),
    // @ts-expect-error: a point needs a vector key
    make.go({ to: { key: 'ammo' } }),
    // @ts-expect-error: no such word
    make.cooldown({ seconds: 1, after: 'never' }, make.succeed()),
    // @ts-expect-error: no such key
    make.shoot({ target: { key: 'fo' } }),
    // @ts-expect-error: a key of the wrong type
    make.shoot({ target: { key: 'ammo' } }),
    // @ts-expect-error: a param that is written needs a key
    make.shoot({ target: { key: 'foe' }, hits: 3 }),
    // @ts-expect-error: no such key in an expression
    make.check({ when: 'amo > 0' }),
    // @ts-expect-error: no such condition in an expression
    make.check({ when: 'ammo > 0 && isDrak()' }),
    // @ts-expect-error: no such key in a list of expressions
    make.utilitySelector({ scores: ['ammo', 'amo'] }, make.succeed(), make.fail()),
    // @ts-expect-error: no such key to set
    make.set({ key: 'amo', value: 1 }),
    // @ts-expect-error: a decorator needs a child
    make.invert(),
    // @ts-expect-error: a leaf takes none
    make.succeed(make.fail()),
  ),
)
