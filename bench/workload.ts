/**
 * The leaves that every contestant runs, in this tree of 11 nodes:
 *
 *   selector
 *     sequence  isHurt, flee
 *     sequence  seesEnemy, chase, attack
 *     sequence  patrol, rest
 *
 * An action returns true when it is done. Durations differ from agent to agent, so the agents are in mixed states.
 */
export interface Workload {
  agents: number
  conditions: Record<'isHurt' | 'seesEnemy', (agent: number) => boolean>
  actions: Record<'flee' | 'chase' | 'attack' | 'patrol' | 'rest', (agent: number) => boolean>
  /** Differs if any agent has run a different action on any tick. */
  checksum(): number
}

/** Builds a contestant's agents, numbered from 1, and returns a function that ticks them all once. */
export type Contestant = (workload: Workload) => () => void

export function createWorkload(agents: number): Workload {
  const column = (initial: (hash: number) => number): Int32Array =>
    Int32Array.from({ length: agents + 1 }, (_, agent) => initial(Math.imul(agent, 0x9e3779b1) >>> 8))
  const health = column((hash) => 10 + (hash % 91))
  const distance = column((hash) => (hash % 3 === 0 ? 1 + (hash % 23) : 0))
  const progress = column((hash) => hash % 7)
  const history = column((hash) => hash)

  return {
    agents,
    conditions: {
      isHurt: (agent) => health[agent] < 30,
      seesEnemy: (agent) => distance[agent] > 0,
    },
    actions: {
      flee: (agent) => (health[agent] += 3) >= 100,
      chase: (agent) => --distance[agent] <= 0,
      attack(agent) {
        if (++progress[agent] < 12) return false
        progress[agent] = 0
        health[agent] -= 35
        return true
      },
      patrol(agent) {
        if (++progress[agent] < 16 + (history[agent] & 15)) return false
        progress[agent] = 0
        history[agent] = (Math.imul(history[agent], 1664525) + 1013904223) >>> 2
        return true
      },
      rest(agent) {
        if (++progress[agent] < 8) return false
        progress[agent] = 0
        distance[agent] = (history[agent] >> 8) & 31
        return true
      },
    },
    checksum: () =>
      [health, distance, progress, history].reduce(
        (total, values) => values.reduce((sum, value) => (Math.imul(sum, 31) + value) >>> 0, total),
        0,
      ),
  }
}
