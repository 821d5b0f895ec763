import { relative, resolve } from 'node:path'
import { normalizePath } from 'vite'
import type { GameConfig } from '../cli/node-module/with-vite.ts'
import { documentsIn } from '../cli/subtrees.ts'
import { validateTree } from '../engine/live/index.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import { type Document, formatProblem, type Problem } from '../engine/base/index.ts'
import { TREE_FILE, originOf } from '../engine/format/index.ts'
import { loadGameNodes, type GameNodes } from './game-nodes.ts'
import { TreeFiles } from './tree-files.ts'

export interface CheckedTree {
  path: string
  /** The file's text, if it is JSON. */
  text?: string
  /** Its JSON, which knows its lines. */
  document?: Document
  subtrees: Document[]
  nodes?: NodeDefinitions
  /** The tree's own file and its subtrees'. */
  treeFiles: string[]
  /** False if a subtree was not found. */
  isComplete: boolean
  nodeFiles: readonly string[]
  errors: Problem[]
  warnings: Problem[]
}

/** Checks tree files against the game's nodes and each other, and remembers the results until a file changes. */
export class Project {
  /** Where subtrees are looked for. */
  readonly folder: string
  /** Where builds put their copies of the trees in `public`. */
  readonly outputs: readonly string[]
  private readonly imported = new Set<string>()
  private readonly nodeModule: string | undefined
  private readonly checks = new Map<string, Promise<CheckedTree>>()
  private readonly incomplete = new Set<string>()
  private files: TreeFiles
  private loading: Promise<GameNodes> | undefined
  private loaded: GameNodes | undefined

  constructor(
    private readonly config: GameConfig,
    { nodes, trees = '.' }: { nodes?: string; trees?: string },
  ) {
    this.folder = this.pathOf(trees)
    this.nodeModule = nodes === undefined ? undefined : this.pathOf(nodes)
    const { root, build, environments } = config.resolved
    this.outputs = [build, ...Object.values(environments).map((each) => each.build)].map(({ outDir }) =>
      resolve(root, outDir),
    )
    this.files = new TreeFiles(this.folder, this.outputs, this.imported)
  }

  pathOf(name: string): string {
    return normalizePath(resolve(this.config.resolved.root, name))
  }

  nameOf(path: string): string {
    return normalizePath(relative(this.config.resolved.root, this.pathOf(path)))
  }

  describe(problem: Problem): string {
    return formatProblem({ ...problem, file: problem.file && this.nameOf(problem.file) })
  }

  /** A program cannot be built without the nodes that it calls, so for one an unknown type is always an error. */
  async checkProgram(path: string): Promise<CheckedTree> {
    const checked = await this.check(path)
    if (checked.nodes || checked.errors.length > 0) return checked
    const errors = validateTree(checked.document!, { nodes: {}, subtrees: checked.subtrees })
      .filter(({ severity }) => severity === 'error')
      .map((error) => ({ ...error, message: `${error.message} A program needs the plugin's option "nodes".` }))
    return { ...checked, errors }
  }

  check(path: string): Promise<CheckedTree> {
    if (!this.checks.has(path)) this.checks.set(path, this.checkAfresh(path))
    return this.checks.get(path)!
  }

  /** The names and texts of a sound tree's file and its subtrees'. */
  textsOf({ document, subtrees, treeFiles }: CheckedTree): [file: string, text: string][] {
    return [document, ...subtrees].map((each, at) => [this.nameOf(treeFiles[at]), originOf(each)!.source.text])
  }

  /** Returns whether some tree lacks a subtree, which this may be. */
  noteImport(path: string): boolean {
    if (this.imported.has(path)) return false
    this.imported.add(path)
    this.files.noteImport()
    const isAwaited = this.incomplete.size > 0
    for (const each of this.incomplete) this.checks.delete(each)
    this.incomplete.clear()
    return isAwaited
  }

  /** Returns whether the change may matter to any tree. */
  noteChange(path: string): boolean {
    // Until the nodes have loaded without a fault, it is not known which files they come from.
    const touchesNodes = this.loading !== undefined && (!this.loaded?.nodes || this.loaded.files.includes(path))
    if (touchesNodes) this.loading = this.loaded = undefined
    if (!touchesNodes && !TREE_FILE.test(path)) return false
    this.forgetTrees()
    return true
  }

  forgetTrees(): void {
    this.files = new TreeFiles(this.folder, this.outputs, this.imported)
    this.checks.clear()
  }

  async gameNodes(): Promise<GameNodes> {
    if (this.nodeModule === undefined) return { files: [], problems: [] }
    const loading = (this.loading ??= loadGameNodes(this.nodeModule, this.config))
    const loaded = await loading
    if (loading === this.loading) this.loaded = loaded
    return loaded
  }

  private async checkAfresh(path: string): Promise<CheckedTree> {
    const { nodes, files: nodeFiles, problems: nodeProblems } = await this.gameNodes()
    const main = this.files.read(path)
    const { used, isComplete } = this.files.subtreesOf(main)
    if (!isComplete) this.incomplete.add(path)
    const subtrees = documentsIn(used)
    const unreadable = [...nodeProblems, ...[main, ...used].flatMap(({ problems }) => problems)]
    const problems = unreadable.length > 0 ? unreadable : validateTree(main.document!, { nodes, subtrees })
    return {
      path,
      text: originOf(main.document)?.source.text,
      document: main.document,
      subtrees,
      nodes,
      treeFiles: [main, ...used].map((file) => file.path),
      isComplete,
      nodeFiles,
      errors: problems.filter(({ severity }) => severity === 'error'),
      warnings: problems.filter(({ severity }) => severity === 'warning'),
    }
  }
}
