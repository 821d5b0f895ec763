import { action, buildTree, condition, stringifyTree, SUCCESS } from 'hordetree'

const nodes = {
  isDark: condition({ test: () => true }),
  reload: action({ params: { rounds: { type: 'integer' } }, tick: () => SUCCESS }),
}

const document = buildTree(
  { name: 'gunner', nodes, blackboard: { ammo: { type: 'i32' }, clip: { type: 'i32', default: 6 } } },
  (make) =>
    make.selector(
      make.guard({ when: 'ammo == 0 && isDark()' }, make.reload({ rounds: { key: 'clip' } })),
      make.wait({ seconds: 1, upTo: 3 }).with({ id: 'idle', label: 'Stand about' }),
    ),
)

console.log(stringifyTree(document))
