import type { Breakpoint, NodeEventKind, NodeRef } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'

export const GLYPHS = { running: '▶', success: '✓', failure: '✕', halted: '■', entry: '↘', halt: '■' }

export const PAST_TENSES: Record<NodeEventKind, string> = {
  entry: 'entered',
  success: 'succeeded in',
  failure: 'failed in',
  halt: 'was halted in',
}

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 })
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 })

export const countText = (count: number): string => WHOLE.format(count)

export const agentsText = (count: number): string => `${countText(count)} ${count === 1 ? 'agent' : 'agents'}`

export const rateText = (perSecond: number): string => (perSecond < 0.05 ? '0' : COMPACT.format(perSecond))

export const secondsText = (seconds: number): string => `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`

export const costText = (nanoseconds: number): string =>
  nanoseconds < 1000 ? `${Math.round(nanoseconds)} ns` : `${Number((nanoseconds / 1000).toPrecision(2))} µs`

export function valueText(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toFixed(3)) || Number(value.toPrecision(2)))
  if (typeof value === 'object' && value !== null) return Object.values(value).map(valueText).join(', ')
  return value === undefined ? 'empty' : typeof value === 'string' ? value : JSON.stringify(value)
}

export function nameOf({ documents }: Focus, { tree, node }: NodeRef): string {
  const found = documents.find(({ name }) => name === tree)?.nodes.find(({ id }) => id === node)
  return found?.label ?? node
}

export const conditionsText = ({ on, entity, when }: Breakpoint): string =>
  `on ${on}, ${entity === undefined ? 'any agent' : `agent ${entity}`}${when === undefined ? '' : `, if ${when}`}`

export const selectedNode = ({ document, selected }: Focus): NodeRef | undefined =>
  document && selected.length === 1 ? { tree: document.name, node: selected[0] } : undefined
