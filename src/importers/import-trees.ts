import { type Document, checkOptions, TreeError, type Problem } from '../engine/base/index.ts'
import { treesUsedBy } from '../engine/format/index.ts'
import { checkTrees } from './check.ts'
import { drawTree } from './documents.ts'
import { problemAt, refuse } from './findings.ts'
import { Job } from './job.ts'
import { writeStubs } from './own/stubs.ts'
import { recognise } from './recognise.ts'

export interface ImportOptions {
  /** Shown in messages. Includes are relative to it, and a tree with no name is named after it. */
  fileName?: string
  /** Gives the text of a file that this one includes, or throws. */
  readFile?: (path: string) => string
}

export interface Imported {
  trees: Document[]
  /** The name of the tree to run. The others are its `subtrees`. */
  main: string
  /** The places where the trees could behave differently than they did. */
  warnings: Problem[]
  /** The source of a module that exports `nodes`: a typed stub for each node that the game must supply. */
  stubs: string
}

export interface TextFile {
  text: string
  fileName: string | undefined
}

/** Imports files of one tool together, so that they can use each other's trees. */
export function importFiles(given: readonly TextFile[], readFile: ImportOptions['readFile']): Imported {
  const read = given.map(({ text, fileName }) => recognise(text, fileName))
  const [{ tool, file: first }] = read
  const stranger = read.find((each) => each.tool !== tool)
  if (stranger)
    refuse(
      { source: stranger.file.source, at: 0 },
      `This is a file of ${stranger.tool.name}. Import it apart from those of ${tool.name}.`,
    )

  const job = new Job(readFile)
  const { trees: sketches, main } = tool.translate(
    read.map(({ file }) => file),
    job,
  )
  if (sketches.length === 0) {
    const fault = problemAt({ source: first.source, at: 0 }, 'error', `This file of ${tool.name} holds no tree.`)
    throw new TreeError([fault, ...job.warnings.inFileOrder()])
  }

  const ownNodes = job.usedOwnNodes()
  const ownNames = new Set(ownNodes.map(({ name }) => name))
  const drawn = sketches.map((sketch) => drawTree(sketch, ownNames))
  checkTrees(drawn, ownNodes)
  const trees = drawn.map(({ document }) => document)
  const used = new Set(trees.flatMap(treesUsedBy))
  return {
    trees,
    main: main ?? trees.find(({ name }) => !used.has(name))!.name,
    warnings: job.warnings.inFileOrder(),
    stubs: writeStubs(ownNodes),
  }
}

/** Translates a file of Mistreevous, behavior3 or BehaviorTree.CPP. Throws a `TreeError` if it is broken or has no tree. */
export function importTrees(text: string, options: ImportOptions = {}): Imported {
  checkOptions('importTrees', options, ['fileName', 'readFile'])
  return importFiles([{ text, fileName: options.fileName }], options.readFile)
}
