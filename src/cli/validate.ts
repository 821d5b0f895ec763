import { validateTree } from '../engine/compiler/compile-tree.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import type { Problem } from '../engine/format/problem.ts'
import { ProblemList } from '../engine/format/reporter.ts'
import { countOf } from '../engine/format/wording.ts'
import { runCommand, UsageError } from './command.ts'
import { expandFolders } from './find-files.ts'
import { loadNodes } from './load-nodes.ts'
import { problemLines, reportingFaults } from './output.ts'
import { documentsIn, readWithSubtrees } from './subtrees.ts'

const USAGE = `Usage: hordetree validate FILE_OR_FOLDER... [--nodes MODULE] [--json]

Reports every problem in tree files. A folder stands for the *.tree.json files under it.
The files can use each other as subtrees, and can use the tree files under their folders.
Exits with 1 if there is an error; warnings alone give 0.

  --nodes MODULE   a TypeScript or JavaScript module that exports the game's nodes as "nodes" or as its default;
                   without it, a type that is not built in is only a warning
  --json           print { ok, files: [{ file, status }], problems }; a file that holds an error is "invalid"`

function problemsOf(paths: readonly string[], nodes: NodeDefinitions | undefined): Problem[] {
  const files = readWithSubtrees(paths)
  const subtrees = documentsIn(files)
  const found = [
    ...files.flatMap((file) => file.problems),
    ...documentsIn(files.slice(0, paths.length)).flatMap((document) => validateTree(document, { nodes, subtrees })),
  ]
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
      console.log(
        values.json ? JSON.stringify({ ok, files, problems }) : [...problemLines(problems), summary].join('\n'),
      )
      if (!ok) process.exitCode = 1
    }),
  )
