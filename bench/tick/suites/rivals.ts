import type { Report, Settings, Suite, Target } from '../../suite.ts'
import { costRatio, type Result, type Venue } from '../compete.ts'
import { AGENTS, costAtMost, entry, tableOf, timeSameWork } from '../contest.ts'
import type { Entry, WorkloadName } from '../entries.ts'

const PEERS = ['behavior3js', 'mistreevous', 'behaviortree', '@esengine/behavior-tree'] as const

const ours = (workload: WorkloadName): Record<'generated' | 'interpreter', Entry> => ({
  generated: entry(workload, 'generated'),
  interpreter: entry(workload, 'interpreter'),
})

const againstPeers = (name: string, results: Record<string, Result>, backend: string, atLeast: number): Target => ({
  name: `${name}: speed against the fastest peer`,
  figure: Math.min(...PEERS.map((peer) => costRatio(results[peer], results[backend]))),
  unit: '×',
  atLeast,
})

const againstStateMachine = (name: string, results: Record<string, Result>, atMost: number): Target =>
  costAtMost(`${name}: cost against the state machine`, results.generated, results['state machine'], atMost)

function reportOf(results: Record<string, Result>, targets: Target[]): Report {
  const table = tableOf(results)
  for (const [name, row] of Object.entries(table)) row['Set-up for each agent, µs'] = results[name].spawnMicroseconds
  return { table, targets, details: results }
}

export async function small(settings: Settings, venue?: Venue, name = '11 nodes'): Promise<Report> {
  const peers = Object.fromEntries(PEERS.map((peer) => [peer, entry('small', peer)]))
  const entries = { 'state machine': entry('small', 'state machine'), ...ours('small'), ...peers }
  const results = await timeSameWork(entries, settings, venue)
  return reportOf(results, [
    againstPeers(name, results, 'generated', 50),
    againstStateMachine(name, results, 1.4),
    againstPeers(`${name}, interpreter`, results, 'interpreter', 12),
  ])
}

export const reactive: Suite = async (settings) => {
  const results = await timeSameWork(
    { 'state machine': entry('reactive', 'reactive state machine'), ...ours('reactive') },
    settings,
  )
  return reportOf(results, [againstStateMachine('11 nodes, reactive', results, 1.5)])
}

export const large: Suite = async (settings) => {
  // The slower peers get a tenth of the agents, which only helps them: mistreevous takes half a minute to set up all.
  const [fastest, ...slower] = PEERS
  const all = await timeSameWork({ ...ours('large'), [fastest]: entry('large', fastest) }, settings)
  const few = Object.fromEntries(
    [...slower, 'generated' as const].map((name) => [name, entry('large', name, AGENTS / 10)]),
  )
  // Ours runs beside them only to show that they do the same work.
  const { generated: _witness, ...ofSlower } = await timeSameWork(few, settings)
  const results = { ...all, ...ofSlower }
  return reportOf(results, [
    againstPeers('120 nodes', results, 'generated', 100),
    againstPeers('120 nodes, interpreter', results, 'interpreter', 12),
  ])
}
