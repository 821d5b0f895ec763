import {
  useMemo,
  type AriaAttributes,
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import type { KnownTick } from '../state/known-ticks.ts'
import { leavesOf, stretchesOf, type Stretch } from '../state/stretches.ts'
import { nameOf } from './wording.ts'

/** So that the first few ticks do not each take up half the strip. */
const LEAST_PLACES_ACROSS = 60
/** A stretch with a smaller share of the strip has no room for a word. */
const LEAST_NAMED_SHARE = 0.04

const hueOf = (node: NodeRef): number =>
  Array.from(nameOfRef(node)).reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0) * 47) % 360, 0)

export function useStretches({ documents }: Focus, ticks: readonly KnownTick[]): Stretch[] {
  const leaves = useMemo(() => leavesOf(documents), [documents])
  return useMemo(() => stretchesOf(ticks, leaves), [ticks, leaves])
}

/** The nearest places to either side at which other nodes begin to run, or else the ends. */
function changesAround({ stretches, at, first, last }: Track): [before: number, after: number] {
  const start = stretches.findLast((stretch) => stretch.first < at)?.first ?? first
  // Where nothing is known of the ticks before, going to the last of those brings more of them in.
  const isJoined = stretches.some((stretch) => stretch.first + stretch.length === start)
  return [isJoined ? start : Math.max(first, start - 1), stretches.find((stretch) => stretch.first > at)?.first ?? last]
}

/** A row of places, one for each tick. */
export interface Track {
  first: number
  last: number
  at: number
  stretches: readonly Stretch[]
  /** How many places Page Up and Page Down move. */
  page: number
}

interface StripProps extends AriaAttributes {
  focus: Focus
  track: Track
  /** Whether the places after the one shown are hatched, as a future that may be dropped. */
  marksFuture?: boolean
  onMove: (place: number | 'present') => void
}

export function Strip({ focus, track, marksFuture, onMove, ...aria }: StripProps): ReactNode {
  const { first, last, at, stretches, page } = track
  const across = Math.max(LEAST_PLACES_ACROSS, last - first + 1)
  const span = (start: number, length: number): CSSProperties => ({
    left: `${(100 * (start - first)) / across}%`,
    width: `${(100 * length) / across}%`,
  })

  function onPointer(event: PointerEvent<HTMLElement>): void {
    const strip = event.currentTarget
    if (event.type === 'pointerdown' && event.button === 0) strip.setPointerCapture(event.pointerId)
    const { left, width } = strip.getBoundingClientRect()
    if (strip.hasPointerCapture(event.pointerId)) onMove(first + Math.floor(((event.clientX - left) / width) * across))
  }

  function onKey(event: KeyboardEvent): void {
    const [before, after] = event.shiftKey ? changesAround(track) : [at - 1, at + 1]
    const target = new Map<string, number | 'present'>([
      ['ArrowLeft', before],
      ['ArrowRight', after],
      ['PageUp', at - page],
      ['PageDown', at + page],
      ['Home', first],
      ['End', 'present'],
      ['Escape', 'present'],
    ]).get(event.key)
    if (target === undefined) return
    event.preventDefault()
    event.stopPropagation()
    onMove(target)
  }

  return (
    <div
      className="debug-strip"
      role="slider"
      tabIndex={0}
      aria-label="Tick"
      {...aria}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKey}
    >
      {stretches.map(({ first: start, length, leaf }, index) => (
        <span
          key={index}
          title={leaf && nameOf(focus, leaf)}
          style={{ ...span(start, length), background: leaf && `hsl(${hueOf(leaf)} 42% 33%)` }}
        >
          {leaf && length / across >= LEAST_NAMED_SHARE && nameOf(focus, leaf)}
        </span>
      ))}
      {marksFuture && <u style={span(at + 1, last - at)} />}
      {last >= first && <i style={span(at, 1)} />}
    </div>
  )
}

export function ChangeButtons({
  track,
  onMove,
  children,
}: Pick<StripProps, 'track' | 'onMove'> & { children?: ReactNode }): ReactNode {
  const [before, after] = changesAround(track)
  return (
    <>
      <button aria-label="Previous change" title="Previous change (Shift+←)" onClick={() => onMove(before)}>
        «
      </button>
      {children}
      <button aria-label="Next change" title="Next change (Shift+→)" onClick={() => onMove(after)}>
        »
      </button>
    </>
  )
}
