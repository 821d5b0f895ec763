import { act, ask, hashedColumn, selector, sequence, type Workload } from './workload.ts'

const branches = [
  sequence(ask('isHurt'), act('flee')),
  sequence(ask('seesEnemy'), act('chase'), act('attack')),
  sequence(act('patrol'), act('rest')),
]

/** 11 nodes that flee, attack and patrol. */
export function small(agents: number): Workload {
  const health = hashedColumn(agents, (hash) => 10 + (hash % 91))
  const distance = hashedColumn(agents, (hash) => (hash % 3 === 0 ? 1 + (hash % 23) : 0))
  const progress = hashedColumn(agents, (hash) => hash % 7)
  const history = hashedColumn(agents, (hash) => hash)

  return {
    agents,
    shape: selector(...branches),
    columns: [health, distance, progress, history],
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
  }
}

/** The same under a reactive selector. A chase now hurts and a rest is disturbed, so branches do get interrupted. */
export function reactive(agents: number): Workload {
  const workload = small(agents)
  const [health, distance, progress, history] = workload.columns
  return {
    ...workload,
    shape: { type: 'reactiveSelector', children: branches },
    actions: {
      ...workload.actions,
      chase(agent) {
        health[agent]--
        return --distance[agent] <= 0
      },
      rest(agent) {
        if (++progress[agent] === 4 && history[agent] & 16) distance[agent] = (history[agent] >> 8) & 31
        if (progress[agent] < 8) return false
        progress[agent] = 0
        return true
      },
    },
  }
}
