import type { Report, Settings, Target } from '../suite.ts'
import { checkSameWork, compete, costRatio, type Result, type Venue } from './compete.ts'
import type { ContestantName, Entry, WorkloadName } from './entries.ts'
import { inNode } from './in-node.ts'

// What the tick's suites have in common.

export const AGENTS = 10_000

/** V8 optimises each function of a tree by itself, so trees with more code take longer to reach their speed. */
const WARM_UP_MS = { small: 600, reactive: 800, large: 2500, huge: 4000, mostlyDormant: 2500, manyTrees: 4000 }

export const entry = (workload: WorkloadName, contestant: ContestantName, agents = AGENTS): Entry => ({
  workload,
  contestant,
  agents,
  warmUpMs: WARM_UP_MS[workload],
})

export const sceneEntry = (scene: 'apart' | 'mixed'): Entry => ({
  scene,
  agents: AGENTS,
  warmUpMs: WARM_UP_MS.manyTrees,
})

/** Times entries whose work may differ. */
export function time<Name extends string>(
  entries: Record<Name, Entry>,
  { rounds, smoke }: Settings,
  venue: Venue = inNode,
): Promise<Record<Name, Result>> {
  if (!smoke) return compete(entries, rounds, venue)
  const tiny = Object.entries<Entry>(entries).map(([name, each]) => [name, { ...each, agents: 200, warmUpMs: 0 }])
  return compete(Object.fromEntries(tiny) as Record<Name, Entry>, rounds, venue, 1)
}

/** Times entries that must do the same work. */
export async function timeSameWork<Name extends string>(
  entries: Record<Name, Entry>,
  settings: Settings,
  venue?: Venue,
): Promise<Record<Name, Result>> {
  const results = await time(entries, settings, venue)
  checkSameWork(results)
  return results
}

export const costAtMost = (name: string, result: Result, baseline: Result, atMost: number): Target => ({
  name,
  figure: costRatio(result, baseline),
  unit: '×',
  atMost,
})

export const tableOf = (results: Record<string, Result>): Report['table'] =>
  Object.fromEntries(
    Object.entries(results).map(([name, { typical, p99, garbagePerTick }]) => [
      name,
      {
        'ns for each agent': typical,
        p99,
        ...(garbagePerTick !== undefined && { 'Garbage in a tick, B': Math.max(0, Math.round(garbagePerTick)) }),
      },
    ]),
  )
