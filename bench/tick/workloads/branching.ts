import {
  act,
  ask,
  hashedColumn,
  ownCopy,
  selector,
  sequence,
  type Leaf,
  type Shape,
  type Workload,
} from './workload.ts'

const CONDITIONS = 20
const ACTIONS = 40

const moodIs =
  (mood: Int32Array, shift: number): Leaf =>
  (agent) =>
    ((mood[agent] >> shift) & 3) === 0

const workFor =
  (mood: Int32Array, progress: Int32Array, ticks: number, salt: number): Leaf =>
  (agent) => {
    if (++progress[agent] < ticks + (mood[agent] & 7)) return false
    progress[agent] = 0
    mood[agent] = (Math.imul(mood[agent] ^ (mood[agent] >> 13), 1664525) + salt) >>> 2
    return true
  }

export const moodColumns = (agents: number): Int32Array[] => [
  hashedColumn(agents, (hash) => hash),
  hashedColumn(agents, (hash) => hash % 7),
]

/**
 * Selectors within selectors, with as many branches at each level as `widths` says, over 60 different leaves.
 * A branch is taken one time in four and the last always, so the agents wander all over the tree.
 */
export function branching(agents: number, widths: number[], variant = 0, columns = moodColumns(agents)): Workload {
  const [mood, progress] = columns
  const conditions: Workload['conditions'] = {}
  const actions: Workload['actions'] = {}
  let [conditionCount, actionCount] = [variant, variant * 3]

  function nextCondition(): Shape {
    const index = conditionCount++ % CONDITIONS
    conditions[`is${index}`] ??= ownCopy(moodIs)(mood, 3 + ((index * 7) % CONDITIONS))
    return ask(`is${index}`)
  }
  function nextAction(): Shape {
    const index = actionCount++ % ACTIONS
    actions[`do${index}`] ??= ownCopy(workFor)(mood, progress, 6 + (index % 13), 1013904223 + index)
    return act(`do${index}`)
  }
  const choice = ([width, ...rest]: number[]): Shape =>
    selector(
      ...Array.from({ length: width }, (_, index) =>
        sequence(
          ...(index < width - 1 ? [nextCondition()] : []),
          ...(rest.length > 0 ? [choice(rest)] : [nextAction(), nextAction()]),
        ),
      ),
    )
  return { agents, shape: choice(widths), conditions, actions, columns }
}

/** 120 nodes. */
export const large = (agents: number): Workload => branching(agents, [4, 7])

/** About 2,000 nodes, all in use. */
export const huge = (agents: number): Workload => branching(agents, [8, 8, 7])

/** The paths of `large`, after about 2,000 nodes that no agent enters. */
export function mostlyDormant(agents: number): Workload {
  const workload = large(agents)
  const [mood] = workload.columns
  return {
    ...workload,
    shape: selector(sequence(ask('never'), huge(0).shape), workload.shape),
    conditions: { ...workload.conditions, never: (agent) => mood[agent] < 0 },
  }
}
