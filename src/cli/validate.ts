import { validateTree } from '../engine/compiler/compile-tree.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import type { Document } from '../engine/format/document.ts'
import type { Problem } from '../engine/format/problem.ts'
import { ProblemList } from '../engine/format/reporter.ts'
import { countOf } from '../engine/format/wording.ts'
import { runCommand, UsageError } from './command.ts'
import { expandFolders, findSubtrees, problemsIn, readJsonFile } from './inputs.ts'
import { loadNodes } from './load-nodes.ts'
import { problemLines, reportingFaults } from './output.ts'

const USAGE = `Usage: hordetree validate FILE_OR_FOLDER... [--nodes MODULE] [--json]

Reports every problem in tree files. A folder stands for the *.tree.json files under it.
The files can use each other as subtrees, and so can the tree files that lie beside them.
Exits with 1 if there is an error; warnings alone give 0.

  --nodes MODULE   a TypeScript or JavaScript module that exports the game's nodes as "nodes" or as its default;
                   without it, a type that is not built in is only a warning
  --json           print { ok, files, problems }`

function problemsOf(files: readonly string[], nodes: NodeDefinitions | undefined): Problem[] {
  const problems = new ProblemList()
  const documents = files.flatMap((file) => {
    try {
      return [readJsonFile(file) as Document]
    } catch (error) {
      for (const problem of problemsIn(error)) problems.add(problem)
      return []
    }
  })
  const beside = findSubtrees(documents, files)
  for (const problem of beside.problems) problems.add(problem)
  const subtrees = [...documents, ...beside.subtrees]
  for (const document of documents)
    for (const problem of validateTree(document, { nodes, subtrees })) problems.add(problem)
  const byFile = (a: Problem, b: Problem): number => (a.file ?? '').localeCompare(b.file ?? '', 'en')
  return problems.all.sort((a, b) => byFile(a, b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0))
}

export const validate = (args: string[]): Promise<void> =>
  runCommand(
    { usage: USAGE, args, takesFiles: true },
    { nodes: { type: 'string' }, json: { type: 'boolean' } },
    ({ values, positionals }) =>
      reportingFaults(values.json, async () => {
        if (positionals.length === 0) throw new UsageError('Name at least one file or folder.')
        const files = expandFolders(positionals)
        const problems = problemsOf(files, await loadNodes(values.nodes))
        const errors = problems.filter(({ severity }) => severity === 'error').length
        const summary = `${countOf(files.length, 'file')}: ${countOf(errors, 'error')}, ${countOf(problems.length - errors, 'warning')}`
        console.log(
          values.json
            ? JSON.stringify({ ok: errors === 0, files, problems })
            : [...problemLines(problems), summary].join('\n'),
        )
        if (errors > 0) process.exitCode = 1
      }),
  )
