import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { faultIn } from '../../engine/base/index.ts'
import { runCommand, UsageError } from '../command.ts'
import { listen, portHelp, portsOption } from '../listen.ts'
import { loadNodes } from '../load-nodes.ts'
import { print, printable, reportingFaults } from '../output.ts'
import { editorHandler } from './editor-handler.ts'
import { isTreePath, TREE_NAME_RULE, TreeFolder } from './tree-folder.ts'

/** The same on each start, so that a page which was left open finds its server again. */
const USUAL_PORT = 5183

const USAGE = `Usage: hordetree edit FILE_OR_FOLDER [--nodes MODULE] [--port N] [--json]

Serves the visual editor to this computer, and prints its URL. Stop it with Ctrl+C.
It opens the *.tree.json files under a folder, or a file and those beside it. A file that does not exist is a new tree.

  --nodes MODULE   a TypeScript or JavaScript module that exports the game's nodes as "nodes" or as its default
  --port N         ${portHelp(USUAL_PORT)}
  --json           print { ok, url, folder }`

function folderFor(given: string): TreeFolder {
  const exists = existsSync(given)
  const path = exists ? realpathSync(given) : resolve(given)
  if (exists && statSync(path).isDirectory()) return new TreeFolder(path)
  if (!isTreePath(basename(path)))
    throw faultIn(
      given,
      `${exists ? 'This is not a tree file.' : 'There is no such folder or file.'} ${TREE_NAME_RULE}`,
    )
  if (!existsSync(dirname(path)) || !statSync(dirname(path)).isDirectory())
    throw faultIn(given, `The folder ${dirname(given)} does not exist. Make it first.`)
  return new TreeFolder(dirname(path), basename(path))
}

const OPTIONS = { nodes: { type: 'string' }, port: { type: 'string' }, json: { type: 'boolean' } } as const

export const edit = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length !== 1) throw new UsageError('Name one file or folder.')
      const ports = portsOption(values.port, USUAL_PORT)
      const folder = folderFor(positionals[0])
      const nodes = await loadNodes(values.nodes)
      const handler = editorHandler(folder, () => ({ nodes, faults: [] }))
      const url = await listen(handler, ports)
      print(
        values.json
          ? JSON.stringify({ ok: true, url, folder: folder.path })
          : `Editing ${printable(positionals[0])} at ${url}\nPress Ctrl+C to stop.`,
      )
    }),
  )
