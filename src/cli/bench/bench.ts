import { wakefulnessOf } from '../../debug/crowd/wakefulness.ts'
import { compileTree, findMissingNodes } from '../../engine/live/index.ts'
import type { NodeDefinitions } from '../../engine/program/index.ts'
import { faultIn, messageOf } from '../../engine/base/index.ts'
import { BehaviorError, type Tree } from '../../engine/runtime/index.ts'
import { countOption, runCommand, seedOption, UsageError } from '../command.ts'
import { loadModule } from '../load-nodes.ts'
import { print, reportingFaults } from '../output.ts'
import { readTree } from '../subtrees.ts'
import { createHorde, emptyWorld, type Horde, type Setup } from './horde.ts'
import { percentile } from './percentile.ts'
import { profile } from './profile.ts'
import { sleepBytesOf } from './sleep-bytes.ts'
import { formatReport, type Report } from './report.ts'
import { standInsFor } from './stand-ins.ts'

const USAGE = `Usage: hordetree bench FILE [SUBTREE_FILE_OR_FOLDER...] [--agents N] [--nodes MODULE] [--ticks N] [--seed K] [--json]

Ticks many agents on a tree, and prints the cost for each, how many are awake, their memory and the costliest nodes.
Nodes that are not given get seeded stand-ins. Subtrees are also taken from the tree files under the folders of these.

  --agents N       how many (10000)
  --nodes MODULE   the game's real nodes. If they need a world, the module also exports
                   setup({ tree, agents, seed }), which makes the behaviour system, adds the agents and
                   returns { world, step }. step(dt) is optional, and runs the other systems, untimed.
  --ticks N        ticks to measure, after as many to warm up (600 for 10000 agents, fewer for more)
  --seed K         for the stand-ins and the random nodes (0)
  --json           print { ok, tree, agents, ticks, standIns, nanosecondsPerAgent, tickMs, awake, memory, nodes }`

const OPTIONS = {
  agents: { type: 'string' },
  nodes: { type: 'string' },
  ticks: { type: 'string' },
  seed: { type: 'string' },
  json: { type: 'boolean' },
} as const

const NEEDS_WORLD = ' (The world is empty. Export "setup" beside the nodes, as --help tells, or leave this node out.)'

/** V8 optimises after a number of calls, so few agents need many ticks. */
const defaultTicks = (agents: number): number => Math.max(30, Math.min(6000, Math.round(6e6 / agents)))

async function measure(horde: Horde, ticks: number): Promise<Omit<Report, 'tree' | 'ticks' | 'standIns'>> {
  await horde.run(ticks)
  const frames = await horde.run(ticks)
  const times = frames.map(({ ms }) => ms)
  const { bytesPerSlot, count, capacity, sleepers, tables } = horde.pool
  const { awake, keptAwake } = wakefulnessOf(horde.pool)
  const keptBy = tables.nodes.info.map(({ id, tree }, node) => ({ id, tree, agents: keptAwake[node] }))
  return {
    agents: count,
    nanosecondsPerAgent: percentile(
      frames.map(({ ms, agents }) => (ms * 1e6) / agents),
      0.5,
    ),
    tickMs: { p50: percentile(times, 0.5), p99: percentile(times, 0.99) },
    awake: { agents: awake, keptBy: keptBy.filter(({ agents }) => agents > 0).sort((a, b) => b.agents - a.agents) },
    memory: {
      bytesPerAgent: bytesPerSlot,
      usedBytes: bytesPerSlot * count,
      spareBytes: bytesPerSlot * (capacity - count),
      sleepBytes: sleepBytesOf(sleepers),
    },
    nodes: await profile(horde, ticks),
  }
}

export const bench = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0) throw new UsageError('Name a tree file.')
      const agents = countOption('agents', values.agents, 10_000)
      const ticks = countOption('ticks', values.ticks, defaultTicks(agents))
      const seed = seedOption(values.seed, 0)
      const { document, subtrees } = readTree(positionals)
      const { nodes: given, setup } = values.nodes === undefined ? {} : await loadModule(values.nodes)
      const standIns = standInsFor(findMissingNodes(document, { nodes: given, subtrees }), seed)
      const nodes: NodeDefinitions = { ...given, ...standIns }
      const tree = compileTree(document, { nodes, subtrees, resolveAsset: (id) => id }) as Tree

      try {
        const horde = await createHorde((setup as Setup | undefined) ?? emptyWorld, { tree, agents, seed })
        const kinds = Object.fromEntries(Object.entries(standIns).map(([name, { kind }]) => [name, kind]))
        const report: Report = { tree: tree.name, ticks, standIns: kinds, ...(await measure(horde, ticks)) }
        print(values.json ? JSON.stringify({ ok: true, ...report }) : formatReport(report))
      } catch (error) {
        if (error instanceof BehaviorError) throw faultIn(positionals[0], error.message + (setup ? '' : NEEDS_WORLD))
        if (values.nodes === undefined) throw error
        throw faultIn(values.nodes, `The world cannot be run: ${messageOf(error)}`)
      }
    }),
  )
