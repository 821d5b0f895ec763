#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { quote, suggestion } from '../engine/base/index.ts'
import { bench } from './bench/bench.ts'
import { runCommand, UsageError } from './command.ts'
import { compile } from './compile.ts'
import { demo } from './demo.ts'
import { edit } from './edit/edit.ts'
import { importCommand } from './import.ts'
import { migrate } from './migrate.ts'
import { packageFile } from './package-file.ts'
import { replay } from './replay/replay.ts'
import { run } from './run.ts'
import { schema } from './schema.ts'
import { validate } from './validate.ts'

const USAGE = `Usage: hordetree COMMAND [--help]
       hordetree --version

  demo       serve the stress test: 2,000 enemies, and the editor beside them
  validate   report every problem in tree files
  compile    turn trees into programs, so that a game needs no compiler
  run        dry-run a tree with scripted leaves
  replay     play a recording without a screen, and compare it with today's trees
  import     translate files of Mistreevous, behavior3 or BehaviorTree.CPP
  migrate    rewrite old tree files in the current format
  edit       open tree files in the visual editor
  bench      measure a tree with many agents
  schema     print a JSON Schema for tree files

Exit codes: 0 fine, 1 a fault in the input, 2 a wrong call.`

const COMMANDS = new Map(
  Object.entries({ demo, validate, compile, run, replay, import: importCommand, migrate, edit, bench, schema }),
)

const SERVERS = ['demo', 'edit']

const version = (): string => JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version

const [name = '', ...args] = process.argv.slice(2)

await (COMMANDS.get(name)?.(args) ??
  runCommand(
    { usage: USAGE, takesFiles: true, args: [name] },
    { version: { type: 'boolean', short: 'v' } },
    ({ values }) => {
      if (values.version) return console.log(version())
      throw new UsageError(
        name === '' ? 'Name a command.' : `There is no command ${quote(name)}.${suggestion(name, COMMANDS.keys())}`,
      )
    },
  ))

// The game's own code may have left a timer or a socket open.
if (!SERVERS.includes(name)) process.stdout.write('', () => process.stderr.write('', () => process.exit()))
