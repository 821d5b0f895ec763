import type { ReactNode } from 'react'
import type { NodeEvent } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { NodeLink } from './links.tsx'
import { GLYPHS } from './wording.ts'

interface EventsProps {
  focus: Focus
  events: readonly NodeEvent[]
  label?: string
}

export function Events({ focus, events, label = 'Events of this tick' }: EventsProps): ReactNode {
  return (
    <ol className="debug-events" aria-label={label}>
      {events.length === 0 && <li>Nothing began or ended in this tick.</li>}
      {events.map((event, index) => (
        <li key={index} data-kind={event.kind}>
          <span role="img" aria-label={event.kind} title={event.kind}>
            {GLYPHS[event.kind]}
          </span>
          <NodeLink focus={focus} node={event} />
        </li>
      ))}
    </ol>
  )
}
