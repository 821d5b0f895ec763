import type { ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { Cause, Difference, Path, Verdict } from '../../../debug/record/difference.ts'
import type { Focus } from '../../view/extension.ts'
import { Events } from './events.tsx'
import { NodeLink } from './links.tsx'
import { Values } from './values.tsx'
import { countText } from './wording.ts'

const timeText = (seconds: number): string => `${seconds < 100 ? seconds.toFixed(2) : countText(seconds)} s`

function Decision({ focus, cause, verdict }: { focus: Focus; cause: Cause; verdict: Verdict | undefined }): ReactNode {
  return (
    <div className="debug-verdict">
      <header>
        <NodeLink focus={focus} node={cause} />
        <b data-status={verdict?.status}>{verdict?.status ?? 'not in this tree'}</b>
      </header>
      {verdict && <code>{verdict.text}</code>}
      {verdict && <Values values={verdict.values} />}
    </div>
  )
}

interface RunProps {
  focus: Focus
  title: string
  path: Path
  children: ReactNode
}

function Run({ focus, title, path: { events, running }, children }: RunProps): ReactNode {
  const leaf = running.at(-1)
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
      <Events focus={focus} events={events} label="Path" />
      <p>
        {leaf ? (
          <>
            Ends the tick in <NodeLink focus={focus} node={leaf} />
          </>
        ) : (
          'Ends the tick with nothing running'
        )}
      </p>
    </section>
  )
}

function Times({ focus, difference: { times, timesUntil } }: { focus: Focus; difference: Difference }): ReactNode {
  return (
    <table className="debug-table" aria-label="Time in each node">
      <thead>
        <tr>
          <th>All agents’ time, up to tick {timesUntil}</th>
          <th>Recorded</th>
          <th>Edited</th>
          <th>Change</th>
        </tr>
      </thead>
      <tbody>
        {times.map((time) => (
          <tr key={nameOfRef(time)}>
            <td>
              <NodeLink focus={focus} node={time} />
            </td>
            <td>{timeText(time.recorded)}</td>
            <td>{timeText(time.edited)}</td>
            <td>
              {time.edited > time.recorded ? '+' : '−'}
              {timeText(Math.abs(time.edited - time.recorded))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** The two runs side by side, and what comes of the edit for the whole crowd. */
export function DifferenceView({ focus, difference }: { focus: Focus; difference: Difference }): ReactNode {
  const { summary, cause, recorded, edited, times } = difference
  return (
    <>
      <p>{summary}</p>
      <div className="debug-runs">
        <Run focus={focus} title="As recorded" path={recorded}>
          {cause && <Decision focus={focus} cause={cause} verdict={cause.recorded} />}
        </Run>
        <Run focus={focus} title="With the edit" path={edited}>
          {cause && <Decision focus={focus} cause={cause} verdict={cause.edited} />}
        </Run>
      </div>
      {times.length > 0 && <Times focus={focus} difference={difference} />}
    </>
  )
}
