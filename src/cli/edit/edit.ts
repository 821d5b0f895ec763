import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { faultIn } from '../../engine/base/index.ts'
import { runCommand, UsageError } from '../command.ts'
import { listen, portHelp, portsOption } from '../listen.ts'
import { loadNodes } from '../load-nodes.ts'
import { print, printable, reportingFaults } from '../output.ts'
import { checkAddress } from './attach/address.ts'
import { serveAttached } from './attach/serve-attached.ts'
import { editorHandler } from './editor-handler.ts'
import { isTreePath, TREE_NAME_RULE, TreeFolder } from './tree-folder.ts'

/** The same on each start, so that a page which was left open finds its server again. */
const USUAL_PORT = 5183

const USAGE = `Usage: hordetree edit FILE_OR_FOLDER [--attach [ADDRESS]] [--nodes MODULE] [--port N] [--json]

Serves the visual editor to this computer, and prints its URL. Stop it with Ctrl+C.
It opens the *.tree.json files under a folder, or a file and those beside it. A file that does not exist is a new tree.

  --attach         debug the games in Node that call listenForEditors, and reload their trees on each save: those that
                   were started in the current folder or under it, or the one at ADDRESS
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

/** `--attach` takes no value of its own, so that it can stand alone anywhere. */
function splitAddress(positionals: readonly string[]): { paths: string[]; address: string | undefined } {
  const address = positionals.find((each) => each.includes('://')) ?? positionals.at(1)
  if (address !== undefined) checkAddress(address)
  return { paths: positionals.filter((each) => each !== address), address }
}

const OPTIONS = {
  attach: { type: 'boolean' },
  nodes: { type: 'string' },
  port: { type: 'string' },
  json: { type: 'boolean' },
} as const

export const edit = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      const { paths, address } = values.attach ? splitAddress(positionals) : { paths: positionals }
      if (paths.length !== 1) throw new UsageError('Name one file or folder.')
      const ports = portsOption(values.port, USUAL_PORT)
      const folder = folderFor(paths[0])
      const nodes = await loadNodes(values.nodes)
      const url = values.attach
        ? await serveAttached(folder, nodes, address, ports)
        : await listen(
            editorHandler(folder, () => ({ nodes, faults: [] })),
            ports,
          )
      const waiting = `Waiting for a game ${address ? 'at that address' : 'in this folder that calls listenForEditors'}. `
      print(
        values.json
          ? JSON.stringify({ ok: true, url, folder: folder.path })
          : `Editing ${printable(paths[0])} at ${url}\n${values.attach ? waiting : ''}Press Ctrl+C to stop.`,
      )
    }),
  )
