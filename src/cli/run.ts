import { faultIn } from '../engine/base/index.ts'
import { BehaviorError } from '../engine/runtime/index.ts'
import { dryRun, type TraceEntry, type Script } from '../engine/live/index.ts'
import { runCommand, seedOption, UsageError } from './command.ts'
import { loadNodes } from './load-nodes.ts'
import { alignColumns, print, printable, reportingFaults } from './output.ts'
import { readJsonFile } from './read-file.ts'
import { readTree } from './subtrees.ts'

const USAGE = `Usage: hordetree run FILE [SUBTREE_FILE_OR_FOLDER...] --script FILE [--nodes MODULE] [--seed K] [--json]

Runs one agent with scripted leaves, and prints what happens on each tick.
Subtrees are also taken from the tree files under the folders of these. A script looks like this:

  { "dt": 0.5, "ticks": 6,
    "actions": { "moveTo": "RRS" }, "conditions": { "canSee": "FFS" },
    "set": { "4": { "health": 10 } }, "events": { "5": ["alarm"] } }

A leaf has a letter for each tick (Success, Failure or Running), and the last one repeats.
"decorators" and "services" list the game's own that should do nothing.

  --nodes MODULE   real nodes to run beside the scripted ones, such as the game's composites
  --seed K         for the random nodes (0)
  --json           print { ok, trace }`

/** A run of ticks in which the same things happen becomes one row. */
function timeline(trace: readonly TraceEntry[], dt: number): string {
  const rows = [['tick', 'time', 'status', 'events']]
  const isSame = (a: TraceEntry, b: TraceEntry): boolean => JSON.stringify(a) === JSON.stringify(b)
  for (let first = 0, last = 0; first < trace.length; first = ++last) {
    while (last + 1 < trace.length && isSame(trace[first], trace[last + 1])) last++
    const ticks = first === last ? `${first + 1}` : `${first + 1}-${last + 1}`
    rows.push([
      ticks,
      `${Number(((first + 1) * dt).toFixed(3))} s`,
      trace[first].status,
      printable(trace[first].events.join(', ')),
    ])
  }
  return alignColumns(rows)
}

const OPTIONS = {
  script: { type: 'string' },
  nodes: { type: 'string' },
  seed: { type: 'string' },
  json: { type: 'boolean' },
} as const

export const run = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0 || values.script === undefined)
        throw new UsageError('Name a tree file, and a script with --script.')
      const seed = seedOption(values.seed, 0)
      const { document, subtrees } = readTree(positionals)
      const script = readJsonFile(values.script) as Script
      const nodes = await loadNodes(values.nodes)
      try {
        const trace = dryRun(document, script, { nodes, seed, subtrees })
        print(values.json ? JSON.stringify({ ok: true, trace }) : timeline(trace, script.dt))
      } catch (error) {
        if (!(error instanceof BehaviorError)) throw error
        throw faultIn(positionals[0], `${error.message} (A dry run has an empty world. List that node in the script.)`)
      }
    }),
  )
