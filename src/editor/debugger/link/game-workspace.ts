import type { Workspace } from '../../model/workspace.ts'
import type { Connection } from './connection.ts'

/** What was saved lives no longer than the game's page. */
const askBeforeLeaving = (event: Event): void => event.preventDefault()

/** The trees that a running game holds, for an editor that has no server. */
export function gameWorkspace(connection: Connection): Workspace {
  const attachment = (): Promise<void> =>
    new Promise((resolve) => {
      if (connection.store.state.isAttached) return resolve()
      const stop = connection.onEvent((event) => event === 'ready' && (stop(), resolve()))
    })

  return {
    async load() {
      await attachment()
      const { files, nodes } = await connection.call('files')
      return { title: 'The running game', files, first: files[0]?.path, nodes, faults: [], isOnDisk: false }
    },
    async save(path, text, expected) {
      const result = await connection.call('save', path, text, expected)
      if (result.isSaved) addEventListener('beforeunload', askBeforeLeaving)
      return result
    },
    onChange: (listener) =>
      connection.onEvent((event) => (event === 'filesChanged' || event === 'ready') && listener()),
  }
}
