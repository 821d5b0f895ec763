import { useMemo, type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef, TickRecord } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { leavesOf, stretchesOf } from '../state/stretches.ts'
import { useDebugging, useWhole } from './hooks.ts'
import { NodeLink } from './links.tsx'
import { GLYPHS, nameOf } from './wording.ts'

/** So that the first few ticks do not each take up half the strip. */
const LEAST_TICKS_ACROSS = 60

const hueOf = (node: NodeRef): number =>
  Array.from(nameOfRef(node)).reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0) * 47) % 360, 0)

function Events({ focus, record }: { focus: Focus; record: TickRecord }): ReactNode {
  return (
    <ol className="debug-events" aria-label="Events of this tick">
      {record.events.length === 0 && <li>Nothing began or ended in this tick.</li>}
      {record.events.map((event, index) => (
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

export function Timeline(focus: Focus): ReactNode {
  const { watch } = useDebugging()
  const { entity, ticks, scrubbed } = useWhole(watch.store)
  const leaves = useMemo(() => leavesOf(focus.documents), [focus.documents])
  const stretches = useMemo(() => stretchesOf(ticks, leaves), [ticks, leaves])
  if (entity === undefined) return null
  const last = ticks.length - 1
  const index = scrubbed ?? last
  const record = ticks[index] as TickRecord | undefined
  const ticksAcross = Math.max(LEAST_TICKS_ACROSS, ticks.length)
  const span = (first: number, length: number): CSSProperties => ({
    left: `${(100 * first) / ticksAcross}%`,
    width: `${(100 * length) / ticksAcross}%`,
  })
  const changeBefore = stretches.findLast(({ first }) => first < index)?.first ?? 0
  const changeAfter = stretches.find(({ first }) => first > index)?.first ?? last

  function onPointer(event: PointerEvent<HTMLElement>): void {
    const strip = event.currentTarget
    if (event.type === 'pointerdown') strip.setPointerCapture(event.pointerId)
    const { left, width } = strip.getBoundingClientRect()
    if (strip.hasPointerCapture(event.pointerId))
      watch.scrubTo(Math.floor(((event.clientX - left) / width) * ticksAcross))
  }

  function onKey(event: KeyboardEvent): void {
    const targets = new Map([
      ['ArrowLeft', event.shiftKey ? changeBefore : index - 1],
      ['ArrowRight', event.shiftKey ? changeAfter : index + 1],
      ['Home', 0],
      ['End', undefined],
      ['Escape', undefined],
    ])
    if (!targets.has(event.key)) return
    event.preventDefault()
    event.stopPropagation()
    watch.scrubTo(targets.get(event.key))
  }

  return (
    <section className="debug-timeline" aria-label="Timeline">
      <header>
        <b>Agent {entity}</b>
        <output>
          {record ? `Tick ${record.tick} · ${record.now.toFixed(2)} s` : 'No tick of it is recorded yet.'}
        </output>
        <button
          aria-label="Previous change"
          title="Previous change (Shift+←)"
          onClick={() => watch.scrubTo(changeBefore)}
        >
          ‹
        </button>
        <button aria-label="Next change" title="Next change (Shift+→)" onClick={() => watch.scrubTo(changeAfter)}>
          ›
        </button>
        <button
          title="Follow the game (End)"
          disabled={scrubbed === undefined}
          onClick={() => watch.scrubTo(undefined)}
        >
          Now
        </button>
      </header>
      <div
        className="debug-strip"
        role="slider"
        tabIndex={0}
        aria-label="Tick"
        aria-valuemin={ticks[0]?.tick}
        aria-valuemax={ticks[last]?.tick}
        aria-valuenow={record?.tick}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKey}
      >
        {stretches.map(({ first, length, leaf }) => (
          <span
            key={ticks[first].tick}
            title={leaf && nameOf(focus, leaf)}
            style={{ ...span(first, length), background: leaf && `hsl(${hueOf(leaf)} 42% 33%)` }}
          >
            {leaf && nameOf(focus, leaf)}
          </span>
        ))}
        {record && <i style={span(index, 1)} />}
      </div>
      {record && <Events focus={focus} record={record} />}
    </section>
  )
}
