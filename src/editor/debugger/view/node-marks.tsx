import type { CSSProperties, ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef } from '../../../debug/reports.ts'
import { useDebugging, useIsAttached, usePart } from './hooks.ts'
import { agentsText, costText, countText, GLYPHS, rateText } from './wording.ts'

// Each mark follows only its own words and numbers, so a change in the game renders no more than the marks it alters.

function StatusMark({ refName }: { refName: string }): ReactNode {
  const shown = usePart(useDebugging().watch.store, ({ statuses }) => statuses.get(refName))
  if (!shown) return null
  const status = shown.split(' ')[0] as keyof typeof GLYPHS
  return (
    <span className="debug-ring" data-status={shown}>
      <span className="debug-badge">
        {GLYPHS[status]} {status}
      </span>
    </span>
  )
}

function CrowdMark({ refName }: { refName: string }): ReactNode {
  const { store } = useDebugging()
  const agents = usePart(store, ({ figures }) => figures.get(refName)?.agents)
  const share = usePart(store, ({ figures }) => figures.get(refName)?.share ?? 0)
  const rates = usePart(store, ({ figures }) => {
    const { entriesPerSecond = 0, nanoseconds } = figures.get(refName) ?? {}
    const rate = rateText(entriesPerSecond)
    return [rate !== '0' && `${rate}/s`, nanoseconds !== undefined && costText(nanoseconds)].filter(Boolean).join(' · ')
  })
  if (agents === undefined) return null
  // By the square root, so that a few hundred in a horde still show.
  const heat = { '--heat': Math.sqrt(share) } as CSSProperties
  return (
    <span className="debug-crowd" style={heat}>
      {agents > 0 && <b title={`${agentsText(agents)} in it now`}>{countText(agents)}</b>}
      <small title="Entries a second, and the cost of one call">{rates}</small>
    </span>
  )
}

function BreakpointMark({ refName }: { refName: string }): ReactNode {
  const { breakpoints, store } = useDebugging()
  const isHit = usePart(store, ({ hit }) => hit !== undefined && nameOfRef(hit.breakpoint) === refName)
  const state = usePart(breakpoints.store, ({ list }) => {
    const own = list.filter(({ breakpoint }) => nameOfRef(breakpoint) === refName)
    return own.length === 0 ? undefined : own.some(({ isEnabled, fault }) => isEnabled && !fault) ? 'on' : 'off'
  })
  return state && <span className="debug-stop" data-state={isHit ? 'hit' : state} role="img" aria-label="Breakpoint" />
}

export function NodeMarks(node: NodeRef): ReactNode {
  const refName = nameOfRef(node)
  return (
    useIsAttached() && (
      <>
        <StatusMark refName={refName} />
        <CrowdMark refName={refName} />
        <BreakpointMark refName={refName} />
      </>
    )
  )
}
