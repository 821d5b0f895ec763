import type { Contestant } from '../workload.ts'

export type Role = 'ours' | 'limit' | 'peer'

/** Loaded on demand, so that a process holds only the contestant that it measures. */
export const CONTESTANTS: Record<string, { role: Role; load: () => Promise<Contestant> }> = {
  'state machine': { role: 'limit', load: async () => (await import('./state-machine.ts')).stateMachine },
  'hordetree generated': { role: 'ours', load: async () => (await import('./hordetree.ts')).hordetree('generated') },
  'hordetree interpreter': {
    role: 'ours',
    load: async () => (await import('./hordetree.ts')).hordetree('interpreter'),
  },
  behavior3js: { role: 'peer', load: async () => (await import('./behavior3js.ts')).behavior3js },
  mistreevous: { role: 'peer', load: async () => (await import('./mistreevous.ts')).mistreevous },
  behaviortree: { role: 'peer', load: async () => (await import('./behaviortree.ts')).behaviortree },
}
