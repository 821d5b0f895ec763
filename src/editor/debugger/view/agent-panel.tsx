import { useState, type ReactNode } from 'react'
import { messageOf } from '../../../engine/base/index.ts'
import type { Focus } from '../../view/extension.ts'
import { EntrySearch } from './entry-search.tsx'
import { FaultAlert } from './fault-alert.tsx'
import { useDebugging, useIsInPast, usePart, useWhole } from './hooks.ts'
import { NodeLink } from './links.tsx'
import { LiveBlackboard } from './live-blackboard.tsx'
import { Why } from './why.tsx'

function Picker(): ReactNode {
  const debugging = useDebugging()
  const entity = usePart(debugging.watch.store, (state) => state.entity)
  const [text, setText] = useState('')
  const [fault, setFault] = useState<string>()
  async function pick(wanted: number | undefined): Promise<void> {
    const refusal = await debugging.pick(wanted).then(() => undefined, messageOf)
    setFault(refusal)
    if (refusal === undefined) setText('')
  }
  return (
    <form
      className="debug-row"
      onSubmit={(event) => {
        event.preventDefault()
        void pick(Number(text))
      }}
    >
      <input
        type="number"
        required
        aria-label="Entity id"
        placeholder="Entity id"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button>Watch</button>
      <button type="button" disabled={entity === undefined} onClick={() => void pick(undefined)}>
        Let go
      </button>
      <FaultAlert fault={fault} />
    </form>
  )
}

function Summary(focus: Focus): ReactNode {
  const { entity, agent, isGone, formerTree } = useWhole(useDebugging().watch.store)
  const isInPast = useIsInPast()
  if (entity === undefined)
    return <p className="debug-hint">Pick an agent in the game, by its id, or from a list under Crowd.</p>
  const leaf = agent?.running.at(-1)
  return (
    <section className="debug-summary" aria-label="The watched agent">
      <h2>
        Agent {entity}{' '}
        {agent && (
          <small>
            runs{' '}
            <button className="debug-link" onClick={() => focus.reveal(agent.tree)}>
              {agent.tree}
            </button>
            {agent.group !== 0 && `, in group ${agent.group}`}
          </small>
        )}
      </h2>
      {isGone ? (
        <p className="debug-fate">
          {isInPast
            ? 'It is not there at this tick, or has no tree.'
            : 'It is gone: it died, or lost its tree. The timeline keeps its last ticks.'}
        </p>
      ) : (
        <p>
          {leaf ? (
            <>
              {isInPast ? 'At this tick in' : 'Now in'} <NodeLink focus={focus} node={leaf} />
            </>
          ) : (
            'Nothing is running between its ticks.'
          )}
        </p>
      )}
      {formerTree !== undefined && <p className="debug-fate">It has changed trees, and ran “{formerTree}” before.</p>}
      {!isGone && agent?.idle && <p className="debug-fate">It is {agent.idle}, and left out of ticks.</p>}
    </section>
  )
}

export function AgentPanel(focus: Focus): ReactNode {
  const { store } = useDebugging().watch
  // An explanation is of the world as it stands, and would mislead beside the record of another tick.
  const explained = usePart(store, ({ entity, isGone, scrubbed }) =>
    isGone || scrubbed !== undefined ? undefined : entity,
  )
  return (
    <>
      <Picker />
      <Summary {...focus} />
      {explained !== undefined && <EntrySearch focus={focus} entity={explained} />}
      {explained !== undefined && <Why focus={focus} entity={explained} />}
      <LiveBlackboard />
    </>
  )
}
