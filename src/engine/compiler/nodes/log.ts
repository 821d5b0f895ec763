import { writeLog } from '../../program/engine-calls.ts'
import { effect } from '../../program/flow.ts'
import { builtIn } from './built-in.ts'

export const log = builtIn({
  kind: 'action',
  description: "Passes a message to the system's `onLog`, which by default prints it, and succeeds.",
  params: {
    message: { type: 'string', literal: true, description: 'The text to log.' },
    keys: { type: 'list', of: { type: 'key' }, default: [], description: 'Keys whose values are logged too.' },
  },
  lower({ message, keys }, { info, names }) {
    const listed = keys.map((key) => ({ name: key.name, type: key.type, value: key }))
    return effect(names.invoke(writeLog, { message, tree: info.tree, node: info.id, keys: listed }))
  },
})
