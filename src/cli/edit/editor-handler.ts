import type { IncomingMessage } from 'node:http'
import type { GameOffer } from '../../debug/link/protocol.ts'
import { ROUTES } from '../../editor/hosts/protocol.ts'
import { checkCaller } from './check-caller.ts'
import { listWorkspace, revisionOf, type KnownNodes } from './list-workspace.ts'
import { EDITOR_PAGE, pageFile } from './page-files.ts'
import { readSaveRequest } from './read-save-request.ts'
import { Refusal } from './refusal.ts'
import { respondWith, type Answer, type Handler } from './respond.ts'
import type { TreeFolder } from './tree-folder.ts'

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
]

const HEADERS = {
  'Content-Security-Policy': POLICY.join('; '),
  'Cross-Origin-Resource-Policy': 'same-origin',
  // A game that isolates itself, to share memory with workers, can frame only pages that say this.
  'Cross-Origin-Embedder-Policy': 'require-corp',
}

/** A param's limit may be infinite, which is no limit. JSON would make it null. */
const json = (value: unknown): Answer => ({
  type: 'application/json',
  body: JSON.stringify(value, (_, part: unknown) => (part === Infinity || part === -Infinity ? undefined : part)),
})

/** What `--attach` adds. */
interface Attached {
  /** Throws a `Refusal` unless a request may reach the files or the games. */
  checkRequest(request: IncomingMessage): void
  offers(): GameOffer[]
}

/** Serves the editor's page and its files. A request's `url` counts from where the editor is mounted. */
export function editorHandler(
  folder: TreeFolder,
  knownNodes: () => KnownNodes | Promise<KnownNodes>,
  attached?: Attached,
): Handler {
  async function answer(route: string, request: IncomingMessage): Promise<Answer> {
    checkCaller(request)
    if (Object.values(ROUTES).includes(route)) attached?.checkRequest(request)
    const methods = route === ROUTES.file ? ['PUT'] : ['GET', 'HEAD']
    if (!methods.includes(request.method!)) throw new Refusal(405, `This address takes only ${methods[0]}.`)
    if (route === ROUTES.workspace) return json(listWorkspace(folder, await knownNodes()))
    if (route === ROUTES.revision) return json(revisionOf(folder, await knownNodes()))
    if (route === ROUTES.games && attached) return json(attached.offers())
    if (route !== ROUTES.file) return pageFile(EDITOR_PAGE, route)
    return json(folder.save(await readSaveRequest(request)))
  }

  return respondWith(answer, HEADERS)
}
