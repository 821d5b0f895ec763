import type { ReactNode } from 'react'
import type { Difference } from '../../../debug/record/difference.ts'
import type { Focus } from '../../view/extension.ts'
import type { Comparison } from '../state/searches.ts'
import { DifferenceView } from './difference.tsx'
import { useDebugging, usePart } from './hooks.ts'
import { SearchProgress } from './search-progress.tsx'

function GoThere({ difference }: { difference: Difference }): ReactNode {
  const debugging = useDebugging()
  const { tick, entity } = difference
  const isKept = usePart(debugging.rewind.store, ({ position }) => position !== undefined && tick >= position.firstTick)
  return (
    <button
      title={isKept ? 'Shows that tick as it was recorded' : 'That tick is no longer kept'}
      disabled={!isKept}
      onClick={() => void debugging.attempt(debugging.showDifference(difference))}
    >
      Go to agent {entity} at tick {tick}
    </button>
  )
}

function Outcome({ focus, comparison }: { focus: Focus; comparison: Comparison }): ReactNode {
  const isEdited = focus.documents.some((document) => !comparison.documents.includes(document))
  const isVoid = 'isVoid' in comparison && comparison.isVoid
  return (
    <div className="debug-outcome" tabIndex={0}>
      {(isEdited || isVoid) && (
        <p className="debug-fate">
          {isVoid ? 'A new future has replaced these ticks.' : 'The trees have been edited since.'} Ask again.
        </p>
      )}
      {'fault' in comparison ? (
        <p className="debug-fault" role="alert">
          {comparison.fault}
        </p>
      ) : comparison.difference ? (
        <DifferenceView focus={focus} difference={comparison.difference} />
      ) : (
        <p>Nothing would change: every agent does the same in each of these ticks.</p>
      )}
    </div>
  )
}

/** Below the canvas and not in a tab, so that the guard can be edited beside it. */
export function WhatWouldChange(focus: Focus): ReactNode {
  const { store } = useDebugging().searches
  const isComparing = usePart(store, ({ underWay }) => underWay?.kind === 'comparison')
  const comparison = usePart(store, (state) => state.comparison)
  if (!comparison && !isComparing) return null
  const result = comparison && 'from' in comparison ? comparison : undefined
  return (
    <section className="debug-comparison" aria-label="What would change">
      <header>
        <b>What would change</b>
        <small>{result && `from tick ${result.from} to ${result.to}`}</small>
        {result?.difference && !result.isVoid && <GoThere difference={result.difference} />}
        {comparison && (
          <button aria-label="Close the comparison" title="Close" onClick={() => store.set({ comparison: undefined })}>
            ✕
          </button>
        )}
      </header>
      {comparison ? <Outcome focus={focus} comparison={comparison} /> : <SearchProgress />}
    </section>
  )
}
