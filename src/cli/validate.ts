import { validateTree } from '../engine/live/index.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import { type Problem, countOf } from '../engine/base/index.ts'
import { ProblemList } from '../engine/format/index.ts'
import { runCommand, UsageError } from './command.ts'
import { expandFolders } from './find-files.ts'
import { loadNodes } from './load-nodes.ts'
import { print, problemLines, reportingFaults } from './output.ts'
import { documentsIn, findSubtrees, readWithSubtrees, TreeIndex, type TreeFile } from './subtrees.ts'

const USAGE = `Usage: hordetree validate FILE_OR_FOLDER... [--nodes MODULE] [--json]

Reports every problem in tree files. A folder stands for the *.tree.json files under it.
The files can use each other as subtrees, and can use the tree files under their folders.
Exits with 1 if there is an error; warnings alone give 0.

  --nodes MODULE   a TypeScript or JavaScript module that exports the game's nodes as "nodes" or as its default;
                   without it, a type that is not built in is only a warning
  --json           print { ok, files: [{ file, status }], problems }; a file that holds an error is "invalid"`

const MOST_SUGGESTIONS = 10

/** Returns a function that gives the few files which bear on one, since checking each against all would cost their square. */
function relativesAmong(files: readonly TreeFile[]): (file: TreeFile) => TreeFile[] {
  const index = new TreeIndex(files)
  // Each is checked with the next of its name, in a ring, so that all are reported.
  const rivals = new Map<TreeFile, TreeFile>()
  for (const name of new Set(files.map((file) => file.name)))
    index.named(name).forEach((file, at, all) => rivals.set(file, all[(at + 1) % all.length]))
  let suggestions = 0
  // The message for a missing tree suggests one of the others, so a few such faults get them all.
  const others = (): readonly TreeFile[] => (suggestions++ < MOST_SUGGESTIONS ? files : [])
  return (file) => {
    const { found, missing } = findSubtrees([file], (name) => index.named(name))
    return [rivals.get(file) ?? file, ...found, ...(missing.length > 0 ? others() : [])]
  }
}

function problemsOf(paths: readonly string[], nodes: NodeDefinitions | undefined): Problem[] {
  const files = readWithSubtrees(paths)
  const relativesOf = relativesAmong(files)
  const check = (file: TreeFile): Problem[] =>
    file.document ? validateTree(file.document, { nodes, subtrees: documentsIn(relativesOf(file)) }) : []
  const found = [...files.flatMap((file) => file.problems), ...files.slice(0, paths.length).flatMap(check)]
  // A subtree's problems come up again with each tree that uses it.
  const problems = new ProblemList()
  for (const problem of found) problems.add(problem)
  const byFile = (a: Problem, b: Problem): number => (a.file ?? '').localeCompare(b.file ?? '', 'en')
  return problems.all.sort((a, b) => byFile(a, b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0))
}

const OPTIONS = { nodes: { type: 'string' }, json: { type: 'boolean' } } as const

export const validate = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0) throw new UsageError('Name at least one file or folder.')
      const paths = expandFolders(positionals)
      const problems = problemsOf(paths, await loadNodes(values.nodes))
      const errors = problems.filter(({ severity }) => severity === 'error')
      const faulty = new Set(errors.map(({ file }) => file))
      const files = paths.map((file) => ({ file, status: faulty.has(file) ? 'invalid' : 'valid' }))
      const ok = errors.length === 0
      const summary = `${countOf(files.length, 'file')}: ${countOf(errors.length, 'error')}, ${countOf(problems.length - errors.length, 'warning')}`
      print(values.json ? JSON.stringify({ ok, files, problems }) : [...problemLines(problems), summary].join('\n'))
      if (!ok) process.exitCode = 1
    }),
  )
