import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join, parse } from 'node:path'
import { type Document, faultIn, TreeError, countOf, quote } from '../engine/base/index.ts'
import { fileStemFor, stringifyTree } from '../engine/format/index.ts'
import { importFiles } from '../importers/import-trees.ts'
import { takePath } from '../importers/tree-names.ts'
import { runCommand, UsageError } from './command.ts'
import { printable, problemLines, reportingFaults } from './output.ts'
import { readTextFile } from './read-file.ts'
import { replaceFile } from './replace-file.ts'

const USAGE = `Usage: hordetree import FILE... [--out FOLDER] [--stubs FILE] [--force] [--json]

Translates files of Mistreevous, behavior3 or BehaviorTree.CPP into a tree file for each tree, and a module with a stub
for each node of your own. Warns wherever behaviour could differ. Files given together can use each other's trees.

  --out FOLDER   where to write (default: beside the first file)
  --stubs FILE   the module (default: the first file's name with .nodes.ts); it is JavaScript too, and is never replaced
  --force        replace tree files that exist
  --json         print { ok, main, files: [{ file, tree, status }], problems }`

interface Output {
  file: string
  tree?: string
  text: string
  status: 'written' | 'replaced' | 'unchanged' | 'kept'
}

function plan(file: string, text: string, ifDifferent: Output['status']): Output {
  if (!lstatSync(file, { throwIfNoEntry: false })) return { file, text, status: 'written' }
  return { file, text, status: existsSync(file) && readFileSync(file, 'utf8') === text ? 'unchanged' : ifDifferent }
}

function planTrees(trees: readonly Document[], folder: string): Output[] {
  const taken = new Set<string>()
  return trees.map((tree) => {
    const file = takePath((suffix) => join(folder, `${fileStemFor(tree.name)}${suffix}.tree.json`), taken)
    return { ...plan(file, stringifyTree(tree), 'replaced'), tree: tree.name }
  })
}

/** Before anything is written, so that a refusal leaves no half of an import. */
function checkReplacements(outputs: readonly Output[], inputs: readonly string[], isForced: boolean): void {
  const originals = new Set(inputs.map((file) => realpathSync(file)))
  const faults = outputs
    .filter(({ status }) => status === 'replaced')
    .flatMap(({ file }) => {
      const isOriginal = existsSync(file) && originals.has(realpathSync(file))
      if (isForced && !isOriginal) return []
      const message = isOriginal
        ? 'The result would replace the imported file itself. Name another folder with --out.'
        : 'The file exists, so nothing was written. Name another folder with --out, or replace it with --force.'
      return faultIn(file, message).problems
    })
  if (faults.length > 0) throw new TreeError(faults)
}

function write({ file, text, status }: Output): void {
  if (status === 'replaced') replaceFile(file, text)
  if (status !== 'written') return
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text, { flag: 'wx' })
}

function onDisk<Result>(folder: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw error instanceof TreeError
      ? error
      : faultIn(folder, `The result cannot be written: ${(error as Error).message}`)
  }
}

const lineFor = ({ file, status }: Output): string =>
  printable(`${file}: ${status === 'kept' ? 'kept as it is. For new stubs, name another file with --stubs.' : status}`)

const OPTIONS = {
  out: { type: 'string' },
  stubs: { type: 'string' },
  force: { type: 'boolean' },
  json: { type: 'boolean' },
} as const

export const importCommand = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0) throw new UsageError('Name at least one file.')
      const inputs = [...new Set(positionals)]
      const { trees, main, warnings, stubs } = importFiles(
        inputs.map((fileName) => ({ fileName, text: readTextFile(fileName) })),
        readTextFile,
      )
      const folder = values.out ?? dirname(inputs[0])
      const stubsFile = values.stubs ?? join(folder, `${parse(inputs[0]).name}.nodes.ts`)
      const outputs = onDisk(folder, () => {
        const planned = [...planTrees(trees, folder), plan(stubsFile, stubs, 'kept')]
        checkReplacements(planned, inputs, values.force ?? false)
        planned.forEach(write)
        return planned
      })
      const files = outputs.map(({ file, tree, status }) => ({ file, tree, status }))
      const summary = `${countOf(trees.length, 'tree')}, ${countOf(warnings.length, 'warning')}. The main tree is ${quote(main)}.`
      console.log(
        values.json
          ? JSON.stringify({ ok: true, main, files, problems: warnings })
          : [...problemLines(warnings), ...outputs.map(lineFor), printable(summary)].join('\n'),
      )
    }),
  )
