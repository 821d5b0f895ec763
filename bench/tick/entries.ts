import { hordetree } from './contestants/hordetree.ts'
import { reactiveStateMachine, stateMachine } from './contestants/state-machine.ts'
import { apart, mixed } from './many-trees.ts'
import { tiered } from './tiered.ts'
import { huge, large, mostlyDormant } from './workloads/branching.ts'
import { reactive, small } from './workloads/small.ts'
import { checksumOf, type Contestant } from './workloads/workload.ts'

/** Agents that are ready to be timed. With several `ticks`, each is timed alone and the mean is taken. */
export interface Scene {
  ticks: (() => void)[]
  checksum(): number
}

const WORKLOADS = { small, reactive, large, huge, mostlyDormant }

const debugged = (): Promise<typeof import('./contestants/debugged.ts')> => import('./contestants/debugged.ts')

// The peers are loaded on demand, so that a process holds only the one that it measures.
const CONTESTANTS = {
  'state machine': () => stateMachine,
  'reactive state machine': () => reactiveStateMachine,
  generated: () => hordetree('generated'),
  interpreter: () => hordetree('interpreter'),
  'interval of 4': () => hordetree('generated', { interval: 4 }),
  'budget of 2,500': () => hordetree('generated', { budget: { agents: 2500 } }),
  tiers: () => tiered,
  detached: async () => (await debugged()).detached,
  watched: async () => (await debugged()).watched,
  'watched interpreter': async () => (await debugged()).watchedInterpreter,
  trapped: async () => (await debugged()).trapped,
  reporting: async () => (await debugged()).reporting,
  behavior3js: async () => (await import('./contestants/behavior3js.ts')).behavior3js,
  mistreevous: async () => (await import('./contestants/mistreevous.ts')).mistreevous,
  behaviortree: async () => (await import('./contestants/behaviortree.ts')).behaviortree,
  '@esengine/behavior-tree': async () => (await import('./contestants/esengine.ts')).esengine,
} satisfies Record<string, () => Contestant | Promise<Contestant>>

const SCENES = { apart, mixed }

export type WorkloadName = keyof typeof WORKLOADS
export type ContestantName = keyof typeof CONTESTANTS

/** One thing to time, as plain data that can be sent to another process or a page. */
export type Entry = { agents: number; warmUpMs: number } & (
  { workload: WorkloadName; contestant: ContestantName } | { scene: keyof typeof SCENES }
)

/** Does all that is not the contestant's own work, and returns the rest, which is to build its agents. */
export async function load(entry: Entry): Promise<() => Scene> {
  if ('scene' in entry) return () => SCENES[entry.scene](entry.agents)
  const workload = WORKLOADS[entry.workload](entry.agents)
  const contestant = await CONTESTANTS[entry.contestant]()
  return () => ({ ticks: [contestant(workload)], checksum: () => checksumOf(workload) })
}
