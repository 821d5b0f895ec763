import { once } from 'node:events'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { basename, dirname, resolve } from 'node:path'
import { numberOption, runCommand, UsageError } from '../command.ts'
import { faultIn, loadNodes } from '../inputs.ts'
import { printable, reportingFaults } from '../output.ts'
import { editorHandler } from './editor-handler.ts'
import { isTreePath, TREE_NAME_RULE, TreeFolder } from './tree-folder.ts'

/** The same on each start, so that a page which was left open finds its server again. */
const USUAL_PORT = 5183
const ANY_PORT = 0

const USAGE = `Usage: hordetree edit FILE_OR_FOLDER [--nodes MODULE] [--port N] [--json]

Serves the visual editor to this computer, and prints its URL. Stop it with Ctrl+C.
It opens the *.tree.json files under a folder, or a file and those beside it. A file that does not exist is a new tree.

  --nodes MODULE   a JavaScript module that exports the game's nodes as "nodes" or as its default
  --port N         ${USUAL_PORT} by default, or any free one if that is taken; 0 is any free one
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

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const fault = code === 'EADDRINUSE' ? 'Another program is using this port.' : `The port cannot be used: ${message}.`
    throw faultIn(`port ${port}`, `${fault} Choose another with --port.`)
  }
}

const isPort = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= 65_535

const OPTIONS = { nodes: { type: 'string' }, port: { type: 'string' }, json: { type: 'boolean' } } as const

export const edit = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length !== 1) throw new UsageError('Name one file or folder.')
      const port = numberOption('port', values.port, USUAL_PORT, 'a whole number from 0 to 65535', isPort)
      const folder = folderFor(positionals[0])
      const nodes = await loadNodes(values.nodes)
      const server = createServer(editorHandler(folder, () => ({ nodes, faults: [] })))
      await listen(server, port).catch((error: unknown) => {
        if (values.port !== undefined) throw error
        return listen(server, ANY_PORT)
      })
      const bound = server.address() as AddressInfo
      const url = `http://${bound.address}:${bound.port}/`
      console.log(
        values.json
          ? JSON.stringify({ ok: true, url, folder: folder.path })
          : `Editing ${printable(positionals[0])} at ${url}\nPress Ctrl+C to stop.`,
      )
    }),
  )
