import type { Connect, ViteDevServer } from 'vite'
import { editorHandler } from '../cli/edit/editor-handler.ts'
import type { KnownNodes } from '../cli/edit/list-workspace.ts'
import { TreeFolder } from '../cli/edit/tree-folder.ts'
import type { Project } from './project.ts'
import { watchBeyondRoot } from './watch-beyond-root.ts'

/** Under Vite's base. */
export const EDITOR_PATH = '__hordetree/'

/** Serves the editor over the project's trees and nodes, and prints its URL below Vite's own. */
export function serveEditor(server: ViteDevServer, project: Project): TreeFolder {
  const { config } = server
  const watch = watchBeyondRoot(server)
  async function knownNodes(): Promise<KnownNodes> {
    const { nodes, files, problems } = await project.gameNodes()
    watch(files)
    return { nodes, faults: problems.map((problem) => project.describe(problem)) }
  }

  const folder = new TreeFolder(project.folder, undefined, project.outputs)
  const handle = editorHandler(folder, knownNodes)
  const middleware: Connect.SimpleHandleFunction = (request, response) => {
    // The page's links are relative, so its address must end in a slash.
    const [path, query] = (request as Connect.IncomingMessage).originalUrl!.split('?')
    if (!`${path}/`.endsWith(`/${EDITOR_PATH}`)) return handle(request, response)
    response.writeHead(302, { Location: query ? `${EDITOR_PATH}?${query}` : EDITOR_PATH }).end()
  }
  server.middlewares.use(config.base + EDITOR_PATH, middleware)
  // A server that embeds Vite may have taken the base off already.
  if (config.server.middlewareMode) server.middlewares.use(`/${EDITOR_PATH}`, middleware)

  const printUrls = server.printUrls.bind(server)
  server.printUrls = () => {
    printUrls()
    const local = server.resolvedUrls?.local[0]
    if (local) config.logger.info(`  ➜  Trees:   ${new URL(config.base + EDITOR_PATH, local).href}`)
  }
  return folder
}
