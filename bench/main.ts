import { cpus } from 'node:os'
import { countOption, runCommand, UsageError } from '../src/cli/command.ts'
import { alignColumns } from '../src/cli/output.ts'
import { tableCells, targetCells } from './format.ts'
import { readCourse } from './levels/moving-ai.ts'
import type { Run } from './suite.ts'
import { SUITES } from './suites.ts'

const USAGE = `Usage: npm run bench -- [SUITE...] [--rounds N] [--smoke] [--json] [--map FILE [--scen FILE]]

Runs the named suites, or all, and prints each target beside its figure. A missed target is no error.
Exits with 1 if the contestants of a suite did not do the same work.

${alignColumns(Object.entries(SUITES).map(([name, [title]]) => [`  ${name}`, title]))}

  --rounds N   fresh processes for each contestant; the median is reported (3)
  --smoke      tiny sizes, only to see that the suites run
  --json       print { machine, suites }, which npm run bench:docs reads
  --map FILE   a Moving AI map, on which the levels suite also walks trips
  --scen FILE  those trips (the map's path with .scen added)`

await runCommand(
  { usage: USAGE, takesFiles: true },
  {
    rounds: { type: 'string' },
    smoke: { type: 'boolean' },
    json: { type: 'boolean' },
    map: { type: 'string' },
    scen: { type: 'string' },
  },
  async ({ values: { rounds, smoke = false, json, map, scen }, positionals }) => {
    const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name))
    if (unknown !== undefined) throw new UsageError(`There is no suite ${JSON.stringify(unknown)}.`)
    if (scen !== undefined && map === undefined) throw new UsageError('--scen needs --map.')
    const course = map === undefined ? undefined : readCourse(map, scen ?? `${map}.scen`)
    const settings = { rounds: countOption('rounds', rounds, smoke ? 1 : 3), smoke, course }
    const run: Run = {
      machine: `Node ${process.versions.node}, ${cpus()[0]?.model}, ${cpus().length} cores`,
      suites: {},
    }
    for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
      const [title, suite] = SUITES[name]
      console[json ? 'error' : 'log'](`${name}: ${title}`)
      run.suites[name] = { title, ...(await suite(settings)) }
      if (json) continue
      const { table, moreTables = {} } = run.suites[name]
      for (const each of [table, ...Object.values(moreTables)]) console.log(`${alignColumns(tableCells(each))}\n`)
    }
    const targets = Object.values(run.suites).flatMap((report) => report.targets)
    console.log(json ? JSON.stringify(run) : `${alignColumns(targetCells(targets))}\n\n${run.machine}`)
  },
)
