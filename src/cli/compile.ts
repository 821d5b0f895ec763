import { mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { programSource } from '../engine/compiler/index.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import { faultIn, TreeError, messageOf } from '../engine/base/index.ts'
import { ProblemList } from '../engine/format/index.ts'
import { runCommand, UsageError } from './command.ts'
import { problemsIn } from './faults.ts'
import { expandFolders } from './find-files.ts'
import { loadNodes } from './load-nodes.ts'
import { print, printable, problemLines, reportingFaults } from './output.ts'
import { documentsIn, findSubtrees, nearestTo, readWithSubtrees, TreeIndex } from './subtrees.ts'

const USAGE = `Usage: hordetree compile FILE_OR_FOLDER... [--nodes MODULE] [--out FOLDER] [--json]

Compiles each tree, with its subtrees, to a module whose default export is a program for linkTree.
wolf.tree.json gives wolf.program.js and wolf.program.d.ts. If any tree has an error, nothing is written.

  --nodes MODULE   a TypeScript or JavaScript module that exports the game's nodes as "nodes" or as its default
  --out FOLDER     where to write; by default beside each tree
  --json           print { ok, files: [{ file, program }], problems }`

const HEADING = '// Written by "hordetree compile". Compile the tree again instead of editing this.\n'
const TYPES = `${HEADING}declare const program: import('hordetree/core').Program\nexport default program\n`

/** From the current folder, so that a program tells nothing of the machine that built it. */
const nameOf = (file: string): string => relative('.', file).replaceAll(sep, '/')

/** Without an extension. */
function outputsFor(paths: readonly string[], out: string | undefined): string[] {
  const owners = new Map<string, string>()
  return paths.map((path) => {
    const output = join(out ?? dirname(path), `${basename(path).replace(/(\.tree)?\.json$/i, '')}.program`)
    const owner = owners.get(resolve(output))
    if (owner !== undefined) throw faultIn(path, `This and ${owner} would both be written to ${output}.js.`)
    owners.set(resolve(output), path)
    return output
  })
}

function modulesOf(paths: readonly string[], nodes: NodeDefinitions, problems: ProblemList): string[] {
  const files = readWithSubtrees(paths)
  const unreadable = files.flatMap((file) => file.problems)
  if (unreadable.length > 0) throw new TreeError(unreadable)
  const index = new TreeIndex(files)
  return files.slice(0, paths.length).map((file) => {
    const { found } = findSubtrees([file], (name) => nearestTo([dirname(file.path)], index.named(name)))
    const own = new ProblemList()
    try {
      return `${HEADING}export default ${programSource(documentsIn([file, ...found]), nodes, nameOf, own)}\n`
    } catch (error) {
      for (const problem of problemsIn(error)) own.add(problem)
      return ''
    } finally {
      for (const problem of own.all) problems.add(problem)
    }
  })
}

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  } catch (error) {
    throw faultIn(path, `The file cannot be written: ${messageOf(error)}`)
  }
}

const OPTIONS = { nodes: { type: 'string' }, out: { type: 'string' }, json: { type: 'boolean' } } as const

export const compile = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, async () => {
      if (positionals.length === 0) throw new UsageError('Name at least one file or folder.')
      const paths = expandFolders(positionals)
      const outputs = outputsFor(paths, values.out)
      const problems = new ProblemList()
      const modules = modulesOf(paths, (await loadNodes(values.nodes)) ?? {}, problems)
      problems.throwIfFailed()
      for (const [at, output] of outputs.entries()) {
        write(`${output}.js`, modules[at])
        write(`${output}.d.ts`, TYPES)
      }
      const files = paths.map((file, at) => ({ file, program: `${outputs[at]}.js` }))
      const lines = [
        ...problemLines(problems.all),
        ...files.map(({ file, program }) => printable(`${file} → ${program}`)),
      ]
      print(values.json ? JSON.stringify({ ok: true, files, problems: problems.all }) : lines.join('\n'))
    }),
  )
