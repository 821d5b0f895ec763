import { Catalog, nodeMigration } from '../engine/compiler/index.ts'
import {
  linkNodes,
  type Migration,
  withOrigins,
  readDocument,
  ProblemList,
  stringifyTree,
} from '../engine/format/index.ts'
import { faultIn, TreeError, countOf } from '../engine/base/index.ts'
import { runCommand, UsageError } from './command.ts'
import { problemsIn } from './faults.ts'
import { expandFolders } from './find-files.ts'
import { loadNodes } from './load-nodes.ts'
import { print, printable, problemLines, reportingFaults } from './output.ts'
import { readExactText, readJsonFile } from './read-file.ts'
import { replaceFile } from './replace-file.ts'

const USAGE = `Usage: hordetree migrate FILE_OR_FOLDER... [--nodes MODULE] [--check] [--json]

Rewrites old tree files in the current format. A folder stands for the *.tree.json files under it.
A file that is current is not touched. Nor is one that cannot be converted, which gives exit code 1.

  --nodes MODULE   the game's nodes: also replace their former names and params
  --check          write nothing, and exit with 1 if a file is outdated
  --json           print { ok, files: [{ file, status }], problems }`

const STATUSES = ['migrated', 'outdated', 'current', 'failed'] as const

type Status = (typeof STATUSES)[number]

/** With the old text's byte order mark and line endings, which its team's tools have chosen. */
function inMannerOf(old: string, text: string): string {
  const [lineEnd] = /\r\n?|\n/.exec(old) ?? ['\n']
  return (old.startsWith('\uFEFF') ? '\uFEFF' : '') + text.replaceAll('\n', lineEnd)
}

/** Undefined if the file is current. */
function migratedText(file: string, old: string, last: Migration): string | undefined {
  const problems = new ProblemList()
  const checked = readDocument(readJsonFile(file, old), problems, { last })
  if (checked?.isMigrated) linkNodes(checked)
  if (problems.failed) throw new TreeError(problems.all.filter(({ severity }) => severity === 'error'))
  return checked!.isMigrated ? inMannerOf(old, stringifyTree(withOrigins(checked!))) : undefined
}

function migrateFile(file: string, last: Migration, onlyCheck: boolean): Status {
  const old = readExactText(file)
  const text = migratedText(file, old, last)
  if (text === undefined) return 'current'
  if (onlyCheck) return 'outdated'
  try {
    replaceFile(file, text, old)
  } catch (error) {
    throw faultIn(file, `The file cannot be written: ${(error as Error).message}`)
  }
  return 'migrated'
}

function reportLines(files: readonly { file: string; status: Status }[]): string[] {
  const counts = STATUSES.flatMap((wanted) => {
    const count = files.filter(({ status }) => status === wanted).length
    return count > 0 ? [`${count} ${wanted}`] : []
  })
  return [
    ...files.filter(({ status }) => status !== 'current').map(({ file, status }) => printable(`${file}: ${status}`)),
    `${countOf(files.length, 'file')}: ${counts.join(', ')}`,
  ]
}

const OPTIONS = { nodes: { type: 'string' }, check: { type: 'boolean' }, json: { type: 'boolean' } } as const

export const migrate = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0) throw new UsageError('Name at least one file or folder.')
      const last = nodeMigration(new Catalog((await loadNodes(values.nodes)) ?? {}))
      const problems = new ProblemList()
      const files = expandFolders(positionals).map((file): { file: string; status: Status } => {
        try {
          return { file, status: migrateFile(file, last, values.check ?? false) }
        } catch (error) {
          for (const problem of problemsIn(error)) problems.add(problem)
          return { file, status: 'failed' }
        }
      })
      const ok = files.every(({ status }) => status === 'migrated' || status === 'current')
      print(
        values.json
          ? JSON.stringify({ ok, files, problems: problems.all })
          : [...problemLines(problems.all), ...reportLines(files)].join('\n'),
      )
      if (!ok) process.exitCode = 1
    }),
  )
