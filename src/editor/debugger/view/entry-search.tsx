import type { ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { Focus } from '../../view/extension.ts'
import { useDebugging, usePart } from './hooks.ts'
import { SearchProgress } from './search-progress.tsx'
import { nameOf, selectedNode } from './wording.ts'

/** Takes the game to when the agent last entered the selected node. */
export function EntrySearch({ focus, entity }: { focus: Focus; entity: number }): ReactNode {
  const debugging = useDebugging()
  const hasRecorder = usePart(debugging.rewind.store, ({ position }) => position !== undefined)
  const isSearching = usePart(debugging.searches.store, ({ underWay }) => underWay?.kind === 'entry')
  const miss = usePart(debugging.searches.store, (state) => state.miss)
  const node = selectedNode(focus)
  if (isSearching) return <SearchProgress />
  if (!hasRecorder || !node) return null
  return (
    <div>
      <button className="debug-wide" onClick={() => void debugging.seekEntry(entity, node)}>
        Go to when it entered “{nameOf(focus, node)}”
      </button>
      {miss?.entity === entity && nameOfRef(miss.node) === nameOfRef(node) && (
        <p className="debug-fate debug-aside" role="status">
          {miss.message}
        </p>
      )}
    </div>
  )
}
