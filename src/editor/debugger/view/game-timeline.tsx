import type { ReactNode } from 'react'
import type { Position } from '../../../debug/link/time-travel.ts'
import type { Focus } from '../../view/extension.ts'
import type { KnownTick } from '../state/known-ticks.ts'
import type { Stretch } from '../state/stretches.ts'
import { Events } from './events.tsx'
import { useDebugging, usePart, useWhole } from './hooks.ts'
import { SaveRecording } from './save-recording.tsx'
import { ChangeButtons, Strip, useStretches, type Track } from './strip.tsx'
import { countText, secondsText } from './wording.ts'

/** From places among the agent's records to ticks of the game. An agent with an interval has no record for most. */
function inTicks(stretches: readonly Stretch[], ticks: readonly KnownTick[]): Stretch[] {
  return stretches.map(({ first, length, leaf }) => {
    const next = ticks.at(first + length)
    const end = next && !next.followsGap ? next.tick : ticks[first + length - 1].tick + 1
    return { first: ticks[first].tick, length: end - ticks[first].tick, leaf }
  })
}

function PastNotice({ position: { tick, lastTick, hasOlderTrees } }: { position: Position }): ReactNode {
  const later = lastTick - tick
  return (
    <p className="debug-notice" data-tone="warning" role="status">
      The game is in the past. Continue starts a new future here, and drops the{' '}
      {later === 1 ? 'later tick' : `${countText(later)} later ticks`}.
      {hasOlderTrees && ' This tick ran older trees than you see here; a new future runs the saved ones.'}
    </p>
  )
}

function AgentRow({ focus, tick }: { focus: Focus; tick: number }): ReactNode {
  const { entity, ticks, isGone } = useWhole(useDebugging().watch.store)
  if (entity === undefined) return <small>Pick an agent to see its ticks here.</small>
  // A frame of the game may tick the trees several times.
  const records = ticks.filter((each) => each.tick === tick)
  if (records.length > 0) return <Events focus={focus} events={records.flatMap(({ events }) => events)} />
  return (
    <p className="debug-events">
      Agent {entity} {isGone ? 'is not there at this tick.' : 'has no record of this tick.'}
    </p>
  )
}

/** For a game with a recorder: moves the whole game, and shows the watched agent's ticks along the way. */
export function GameTimeline(focus: Focus): ReactNode {
  const debugging = useDebugging()
  const { rewind, searches, watch } = debugging
  const { position, fault } = useWhole(rewind.store)
  const ticks = usePart(watch.store, (state) => state.ticks)
  const stretches = inTicks(useStretches(focus, ticks), ticks)
  if (!position) return null
  const { tick, firstTick, lastTick, time, firstTime, lastTime } = position
  const { isInPast, aim } = rewind
  const ticksInASecond = Math.round((lastTick - firstTick) / (lastTime - firstTime || 1))
  const track: Track = { first: firstTick, last: lastTick, at: aim, stretches, page: Math.max(1, ticksInASecond) }
  const move = (place: number | 'present'): void => void debugging.seek(place)
  const when = isInPast ? `${(lastTime - time).toFixed(2)} s ago` : `${secondsText(lastTime - firstTime)} kept`
  const tickButtons = (
    <>
      {' '}
      <button aria-label="One tick back" title="One tick back (←)" onClick={() => move(aim - 1)}>
        ‹
      </button>
      <button aria-label="One tick on" title="One tick on (→)" disabled={!isInPast} onClick={() => move(aim + 1)}>
        ›
      </button>
    </>
  )

  return (
    <>
      {fault !== undefined && (
        <p className="debug-notice" data-tone="error" role="alert">
          {fault}
          <button className="debug-link" onClick={() => rewind.giveUp()}>
            Dismiss
          </button>
        </p>
      )}
      {isInPast && <PastNotice position={position} />}
      <section className="debug-timeline" aria-label="Timeline" data-past={isInPast} aria-busy={aim !== tick}>
        <header>
          <output aria-live="off">
            <b>Tick {tick}</b> · {time.toFixed(2)} s · {when}
          </output>
          {stretches.length > 0 ? (
            <ChangeButtons track={track} onMove={move}>
              {tickButtons}
            </ChangeButtons>
          ) : (
            tickButtons
          )}
          <button title="Back to the present (End)" disabled={!isInPast} onClick={() => move('present')}>
            Present
          </button>
        </header>
        <Strip
          focus={focus}
          track={track}
          marksFuture
          onMove={move}
          aria-valuemin={firstTick}
          aria-valuemax={lastTick}
          aria-valuenow={tick}
          aria-valuetext={`Tick ${tick}, ${isInPast ? when : 'the present'}`}
        />
        <AgentRow focus={focus} tick={tick} />
        <footer>
          <button
            title={`Replays from ${isInPast ? 'this tick' : 'the first kept tick'} with the trees as they are in the editor. Saves nothing.`}
            onClick={() => void searches.compare(focus.documents, focus.document)}
          >
            What would change?
          </button>
          <SaveRecording />
        </footer>
      </section>
    </>
  )
}
