import type { ReactNode } from 'react'
import type { BreakpointHit } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { AgentTimeline } from './agent-timeline.tsx'
import { GameTimeline } from './game-timeline.tsx'
import { useDebugging, usePart } from './hooks.ts'
import { NodeLink } from './links.tsx'
import { WhatWouldChange } from './what-would-change.tsx'
import { countText, PAST_TENSES, valueText } from './wording.ts'

function Hit({ focus, hit }: { focus: Focus; hit: BreakpointHit }): ReactNode {
  const { entity, tick, others, breakpoint, blackboard, error } = hit
  const agent = usePart(useDebugging().watch.store, (state) => state.agent)
  // The tick ran to its end after the hit.
  const changed = (agent?.entity === entity ? agent.keys : [])
    .filter(({ name, value }) => Object.hasOwn(blackboard, name) && valueText(blackboard[name]) !== valueText(value))
    .map(({ name }) => `${name} was ${valueText(blackboard[name])}`)
  return (
    <p className="debug-notice" data-tone="hit" role="alert">
      Breakpoint: agent {entity} {PAST_TENSES[breakpoint.on]} <NodeLink focus={focus} node={breakpoint} /> in tick{' '}
      {tick}
      {breakpoint.when !== undefined && error === undefined && `, with ${breakpoint.when}`}.
      {error !== undefined && ` Its expression threw: ${error}`}
      {changed.length > 0 && ` At that moment ${changed.join('; ')}.`}
      {others > 0 && ` That tick had ${countText(others)} more ${others === 1 ? 'hit' : 'hits'}.`}
    </p>
  )
}

/** Why the marks on the open tree may not be what the user expects. */
function useCaveat({ document, isDirty }: Focus): string | undefined {
  const { store } = useDebugging()
  const isHidden = usePart(store, (state) => state.isHidden)
  const isUnused = usePart(
    store,
    ({ trees }) =>
      trees.length > 0 &&
      !trees.some(({ name, subtrees }) => [name, ...subtrees].some((each) => each === document?.name)),
  )
  if (isHidden) return 'The game is in a hidden tab, where it gets no frames. Give it a window of its own.'
  if (document && isUnused) return `No agent of the game runs “${document.name}”.`
  return isDirty ? 'This tree has unsaved edits, which the game does not run.' : undefined
}

function Notices(focus: Focus): ReactNode {
  const { store } = useDebugging()
  const hit = usePart(store, (state) => state.hit)
  const error = usePart(store, (state) => state.error)
  const caveat = useCaveat(focus)
  return (
    <>
      {error !== undefined && (
        <p className="debug-notice" data-tone="error" role="alert">
          {error}
          <button className="debug-link" onClick={() => store.set({ error: undefined })}>
            Dismiss
          </button>
        </p>
      )}
      {hit && <Hit focus={focus} hit={hit} />}
      {caveat && (
        <p className="debug-notice" data-tone="warning" role="status">
          {caveat}
        </p>
      )}
    </>
  )
}

export function Footer(focus: Focus): ReactNode {
  const { connection, rewind } = useDebugging()
  const { store, lobby } = connection
  const hasRecorder = usePart(rewind.store, ({ position }) => position !== undefined)
  const isAttached = usePart(store, (state) => state.isAttached)
  const name = usePart(store, ({ game }) => game?.name)
  if (isAttached)
    return (
      <div className="debug-footer">
        <WhatWouldChange {...focus} />
        <Notices {...focus} />
        {hasRecorder ? <GameTimeline {...focus} /> : <AgentTimeline {...focus} />}
      </div>
    )
  return (
    <p className="debug-footer debug-notice">
      {name === undefined ? lobby.advice : `Waiting for “${name}” to come back. Your breakpoints are kept.`}
    </p>
  )
}
