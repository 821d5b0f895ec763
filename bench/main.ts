import { execFileSync } from 'node:child_process'
import { cpus } from 'node:os'
import { fileURLToPath } from 'node:url'
import { countOption, runCommand } from '../src/cli/command.ts'
import { CONTESTANTS, type Role } from './contestants/index.ts'
import type { Measurement } from './measure.ts'

const USAGE = `Usage: npm run bench -- [--agents N] [--rounds N] [--json]

Ticks one 11-node tree in hordetree, three other libraries and a hand-written state machine.
Exits with 1 if their checksums differ.

  --agents N   agents in each contestant (10000)
  --rounds N   processes for each contestant, run in alternation; the median is reported (5)
  --json       print one object instead of a table`

interface Result extends Omit<Measurement, 'checksum'> {
  name: string
  role: Role
  /** The fastest and the slowest round, in nanoseconds for each agent. */
  range: [number, number]
  checksums: number[]
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]

function measure(name: string, agents: number): Measurement {
  const script = fileURLToPath(new URL('measure.js', import.meta.url))
  return JSON.parse(execFileSync(process.execPath, [script, name, String(agents)], { encoding: 'utf8' })) as Measurement
}

function compete(agents: number, rounds: number): Result[] {
  const names = Object.keys(CONTESTANTS)
  const runs = names.map((): Measurement[] => [])
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`)
    for (const [index, name] of names.entries()) runs[index].push(measure(name, agents))
  }
  return names.map((name, index) => {
    const times = runs[index].map((run) => run.nanosecondsPerAgent)
    return {
      name,
      role: CONTESTANTS[name].role,
      nanosecondsPerAgent: median(times),
      range: [Math.min(...times), Math.max(...times)],
      garbagePerTick: median(runs[index].map((run) => run.garbagePerTick)),
      checksums: [...new Set(runs[index].map((run) => run.checksum))],
    }
  })
}

function printTable(results: Result[]): void {
  const fastest = (role: Role): number =>
    Math.min(...results.filter((result) => result.role === role).map((result) => result.nanosecondsPerAgent))
  const rounded = (value: number): number => Number(value.toPrecision(3))
  const rows = results.map(({ name, nanosecondsPerAgent, range, garbagePerTick, checksums }) => [
    name,
    {
      'ns/agent': rounded(nanosecondsPerAgent),
      range: range.map(rounded).join(' to '),
      'speed vs best peer': rounded(fastest('peer') / nanosecondsPerAgent),
      'cost vs state machine': rounded(nanosecondsPerAgent / fastest('limit')),
      'garbage B/tick': Math.round(garbagePerTick),
      checksum: checksums.map((checksum) => checksum.toString(16)).join(' '),
    },
  ])
  console.table(Object.fromEntries(rows))
}

await runCommand(
  { usage: USAGE },
  { agents: { type: 'string' }, rounds: { type: 'string' }, json: { type: 'boolean' } },
  ({ values }) => {
    const agents = countOption('agents', values.agents, 10_000)
    const results = compete(agents, countOption('rounds', values.rounds, 5))
    const machine = `Node ${process.versions.node}, ${cpus()[0]?.model}, ${cpus().length} cores`
    if (values.json) {
      console.log(JSON.stringify({ machine, agents, results }))
    } else {
      console.log(`${agents} agents, 11 nodes. ${machine}`)
      printTable(results)
    }
    if (new Set(results.flatMap((result) => result.checksums)).size === 1) return
    console.error('The checksums differ, so the contestants did not do the same work.')
    process.exitCode = 1
  },
)
