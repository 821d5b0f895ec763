import type { FileToSave, Workspace } from '../../model/workspace.ts'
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

  const textsNow = async (): Promise<Map<string, string>> =>
    new Map((await connection.call('files')).files.map(({ path, text }) => [path, text]))

  /** Goes on after a refusal, since the game takes a refused file after all with a later one that it needed. */
  async function offer(files: readonly FileToSave[]): Promise<unknown[]> {
    const refusals: unknown[] = []
    for (const { path, text, expected } of files)
      await connection.call('save', path, text, expected).catch((error: unknown) => refusals.push(error))
    return refusals
  }

  return {
    async load() {
      await attachment()
      const { files, nodes } = await connection.call('files')
      return { title: 'The running game', files, first: files[0]?.path, nodes, faults: [], isOnDisk: false }
    },
    async save(files) {
      const before = await textsNow()
      const changed = files.find(({ path, expected }) => before.get(path) !== expected)
      if (changed) return { isSaved: false, path: changed.path, text: before.get(changed.path) }
      const refusals = await offer(files)
      const after = await textsNow()
      const taken = files.filter(({ path, text }) => after.get(path) === text)
      if (taken.length < files.length) {
        // A new tree cannot be taken back, but nothing runs it.
        await offer(
          taken.flatMap(({ path, text, expected }) => (expected ? { path, text: expected, expected: text } : [])),
        )
        throw refusals.at(-1) ?? new Error('Another editor saved at the same moment.')
      }
      addEventListener('beforeunload', askBeforeLeaving)
      return { isSaved: true }
    },
    onChange: (listener) =>
      connection.onEvent((event) => (event === 'filesChanged' || event === 'ready') && listener()),
  }
}
