import { treeSchema } from '../engine/compiler/index.ts'
import { runCommand } from './command.ts'
import { loadNodes } from './load-nodes.ts'
import { print, reportingFaults } from './output.ts'

const USAGE = `Usage: hordetree schema [--nodes MODULE] > tree.schema.json

Prints a JSON Schema for tree files. Name it in a file's "$schema" to get completion in an editor.

  --nodes MODULE   include the game's nodes, and refuse any other type
  --json           print it on one line`

export const schema = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args }, { nodes: { type: 'string' }, json: { type: 'boolean' } }, ({ values }) =>
    reportingFaults(values.json, async () => {
      print(JSON.stringify(treeSchema(await loadNodes(values.nodes)), undefined, values.json ? 0 : 2))
    }),
  )
