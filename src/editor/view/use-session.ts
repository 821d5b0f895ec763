import { useEffect, useMemo, useSyncExternalStore } from 'react'
import { openFile } from '../model/session/navigation.ts'
import { Session } from '../model/session/session.ts'
import { hasWorkToLose, type State } from '../model/session/state.ts'
import type { Workspace } from '../model/workspace.ts'

const hash = (): URLSearchParams => new URLSearchParams(location.hash.slice(1))

/** A session that follows the workspace and the URL's hash, and asks before the page closes on unsaved work. */
export function useSession(workspace: Workspace): { session: Session; state: State } {
  const session = useMemo(() => new Session(workspace), [workspace])
  const state = useSyncExternalStore(session.subscribe, () => session.state)

  useEffect(() => {
    const load = (): void => void session.load(hash().get('file') ?? undefined)
    const stopListening = workspace.onChange(load)
    const ended = new AbortController()
    const { signal } = ended
    addEventListener('hashchange', () => session.apply(openFile(hash().get('file') ?? '')), { signal })
    addEventListener('beforeunload', (event) => hasWorkToLose(session.state) && event.preventDefault(), {
      signal,
    })
    load()
    return () => {
      stopListening()
      ended.abort()
    }
  }, [session, workspace])

  const { path } = state
  useEffect(() => {
    if (path === undefined) return
    const fields = hash()
    fields.set('file', path)
    history.replaceState(history.state, '', `#${fields}`)
  }, [path])

  return { session, state }
}
