import { copyOf } from '../blackboard/values.ts'
import { service } from '../definitions/define.ts'
import type { Params } from '../definitions/params.ts'
import { effect } from '../program/flow.ts'
import { runtimeOf } from '../runtime/runtime.ts'
import { builtIn } from './built-in.ts'

export const log = builtIn({
  kind: 'action',
  description: "Passes a message to the system's `onLog`, which by default prints it, and succeeds.",
  params: {
    message: { type: 'string', literal: true, description: 'What to say.' },
    keys: { type: 'list', of: { type: 'key' }, default: [], description: 'Keys whose values go with it.' },
  },
  lower({ message, keys }, { info, names }) {
    const params: Params = Object.fromEntries(keys.map((_, index) => [index, { type: 'object' }]))
    const write = service({
      params,
      run(world, entity, held) {
        const values = Object.fromEntries(keys.map((key, index) => [key.name, copyOf(key, held[index])]))
        runtimeOf(world).environment.onLog({ message, values, entity, tree: info.tree, node: info.id })
      },
    })
    return effect(names.invoke(write, Object.fromEntries(keys.entries())))
  },
})
