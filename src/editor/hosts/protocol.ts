import type { WorkspaceContent } from '../model/workspace.ts'

/** From the editor's page. A request that fails is answered with a message in plain text. */
export const ROUTES = {
  /** GET gives a `Listing`. */
  workspace: 'api/workspace',
  /** GET gives the `revision` alone. */
  revision: 'api/revision',
  /** PUT takes a list of `FileToSave` to write together, and gives a `SaveResult`. */
  file: 'api/file',
  /** With `--attach`, GET gives a `GameOffer` for each world of the games. */
  games: 'api/games',
  /** With `--attach`, and followed by an offer's id: a WebSocket to that world. */
  line: 'api/line/',
}

/** With `--attach`, the page's URL has a key under this name, and so must each of its requests. */
export const KEY_PARAM = 'attach'

export interface Listing {
  content: WorkspaceContent
  /** Differs whenever the content does. */
  revision: string
}
