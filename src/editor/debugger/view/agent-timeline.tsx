import type { ReactNode } from 'react'
import type { TickRecord } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { Events } from './events.tsx'
import { useDebugging, useWhole } from './hooks.ts'
import { ChangeButtons, Strip, useStretches, type Track } from './strip.tsx'

const TICKS_IN_A_PAGE = 60

/** For a game with no recorder: the watched agent's records, while the game runs on. */
export function AgentTimeline(focus: Focus): ReactNode {
  const { watch } = useDebugging()
  const { entity, ticks, scrubbed } = useWhole(watch.store)
  const stretches = useStretches(focus, ticks)
  if (entity === undefined) return null
  const last = ticks.length - 1
  const track: Track = { first: 0, last, at: scrubbed ?? last, stretches, page: TICKS_IN_A_PAGE }
  const record = ticks[track.at] as TickRecord | undefined
  const move = (place: number | 'present'): void => watch.scrubTo(place === 'present' ? undefined : place)

  return (
    <section className="debug-timeline" aria-label="Timeline">
      <header>
        <b title="This shows only the agent's records. With createRecorder in the game, it rewinds the whole game.">
          Agent {entity}
        </b>
        <output>
          {record ? `Tick ${record.tick} · ${record.now.toFixed(2)} s` : 'No tick of it is recorded yet.'}
        </output>
        <ChangeButtons track={track} onMove={move} />
        <button title="Follow the game (End)" disabled={scrubbed === undefined} onClick={() => move('present')}>
          Now
        </button>
      </header>
      <Strip
        focus={focus}
        track={track}
        onMove={move}
        aria-valuemin={ticks[0]?.tick}
        aria-valuemax={ticks[last]?.tick}
        aria-valuenow={record?.tick}
      />
      {record && <Events focus={focus} events={record.events} />}
    </section>
  )
}
