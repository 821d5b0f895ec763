import type { WorkspaceContent } from '../model/workspace.ts'

/** From the editor's page. A request that fails is answered with a message in plain text. */
export const ROUTES = {
  /** GET gives a `Listing`. */
  workspace: 'api/workspace',
  /** GET gives the `revision` alone. */
  revision: 'api/revision',
  /** PUT takes a list of `FileToSave` to write together, and gives a `SaveResult`. */
  file: 'api/file',
}

export interface Listing {
  content: WorkspaceContent
  /** Differs whenever the content does. */
  revision: string
}
