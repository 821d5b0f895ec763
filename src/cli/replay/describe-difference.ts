import type { Cause, Difference, Path, Verdict } from '../../debug/record/difference.ts'
import type { NodeRef } from '../../debug/reports.ts'
import { quote } from '../../engine/base/index.ts'
import { alignColumns, printable } from '../output.ts'

const MOST_TIMES = 10

const nameOf = ({ tree, node }: NodeRef): string => `${tree}/${node}`

const table = (rows: readonly string[][]): string =>
  alignColumns(rows.map((row) => row.map(printable))).replace(/^/gm, '  ')

const pathRows = (run: string, { events, running }: Path): string[][] => [
  [run, 'events', events.map((event) => `${nameOf(event)} ${event.kind}`).join(', ') || 'none'],
  ['', 'running', running.map(nameOf).join(' > ') || 'nothing'],
]

const rounded = (_name: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value

function verdictRow(run: string, verdict: Verdict | undefined): string[] {
  if (!verdict) return [run, 'no such node', '', '']
  const values = Object.entries(verdict.values).map(
    ([name, value]) =>
      `${name} = ${typeof value === 'object' ? JSON.stringify(value, rounded) : String(rounded(name, value))}`,
  )
  return [run, verdict.status, verdict.text, values.length > 0 ? `with ${values.join(', ')}` : '']
}

const causeSection = (cause: Cause): string =>
  `Decided at ${printable(nameOf(cause))}\n${table([verdictRow('recorded', cause.recorded), verdictRow('edited', cause.edited)])}`

function timesSection({ times, timesUntil }: Difference, lastTick: number): string {
  const rows = times.slice(0, MOST_TIMES).map(({ recorded, edited, ...node }) => {
    const change = `${edited > recorded ? '+' : ''}${(edited - recorded).toFixed(2)}`
    return [nameOf(node), recorded.toFixed(2), edited.toFixed(2), change]
  })
  const rest = times.length > MOST_TIMES ? `\n  and ${times.length - MOST_TIMES} more, which --json lists` : ''
  const until = timesUntil < lastTick ? `, up to tick ${timesUntil}, where the game was changed outside a step` : ''
  return `Seconds that all agents spent in a node${until}\n${table([['node', 'recorded', 'edited', 'change'], ...rows])}${rest}`
}

export function describeDifference(difference: Difference, edits: readonly string[], lastTick: number): string {
  const { summary, tick, entity, recorded, edited, cause, times } = difference
  return [
    `${printable(`Edited: ${edits.map((name) => quote(name)).join(', ')}`)}\n${printable(summary)}`,
    `Entity ${entity} in tick ${tick}\n${table([...pathRows('recorded', recorded), ...pathRows('edited', edited)])}`,
    ...(cause ? [causeSection(cause)] : []),
    ...(times.length > 0 ? [timesSection(difference, lastTick)] : []),
  ].join('\n\n')
}
