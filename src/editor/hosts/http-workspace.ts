import type { SaveResult, Workspace } from '../model/workspace.ts'
import { askServer } from './ask-server.ts'
import { ROUTES, type Listing } from './protocol.ts'

const POLL_MS = 600
/** A huge folder is looked through less often, so that it takes a tenth of the server's time at most. */
const REST_FACTOR = 10
const LONGEST_REST_MS = 5000

/** The files of the server that served this page. */
export function httpWorkspace(): Workspace {
  let loadedRevision: string | undefined

  return {
    async load(signal) {
      const { content, revision } = await askServer<Listing>(ROUTES.workspace, { signal })
      loadedRevision = revision
      return content
    },

    save: (files, signal) =>
      askServer<SaveResult>(ROUTES.file, {
        method: 'PUT',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(files),
        signal,
      }),

    // Polls, since a stream for each tab would use up the six connections that a browser allows a server.
    onChange(listener) {
      let isListening = true
      let timer = setTimeout(poll, POLL_MS)
      async function poll(): Promise<void> {
        const start = performance.now()
        const revision = await askServer<string>(ROUTES.revision).catch(() => loadedRevision)
        if (!isListening) return
        timer = setTimeout(poll, POLL_MS + Math.min((performance.now() - start) * REST_FACTOR, LONGEST_REST_MS))
        if (revision !== loadedRevision) listener()
      }
      return () => {
        isListening = false
        clearTimeout(timer)
      }
    },
  }
}
