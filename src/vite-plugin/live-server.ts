import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { DevEnvironment, HotUpdateOptions, ViteDevServer } from 'vite'
import type { Problem } from '../engine/base/index.ts'
import { faultOf } from './fault.ts'
import type { Messages } from './messages.ts'
import type { CheckedTree, Project } from './project.ts'
import { watchBeyondRoot } from './watch-beyond-root.ts'

/** Long enough for an editor that empties or removes a file before it writes it. */
const SETTLE_MS = 100
/** A file that is back within this time was being saved, not deleted. */
const RETURN_MS = 1000

/** The server's side of hot reload: after a change, it checks the trees that pages have imported and tells them. */
export class LiveServer {
  /** By the id of each module that was served. */
  private readonly served = new Map<string, { path: string; isProgram: boolean }>()
  /** Their files, and those of the subtrees in programs. */
  private readonly servedPaths = new Set<string>()
  private readonly vanished = new Set<string>()
  private readonly watchPaths: (paths: readonly string[]) => void
  private readonly environment: DevEnvironment
  private printed = new Set<string>()
  private timer: NodeJS.Timeout | undefined
  private round = 0

  constructor(
    server: ViteDevServer,
    private readonly project: Project,
    private readonly editorPath: string | undefined,
  ) {
    this.watchPaths = watchBeyondRoot(server)
    this.environment = server.environments.client
    this.environment.hot.on('hordetree:check', () => this.checkSoon())
    this.environment.hot.on('hordetree:reload-pages', () => this.environment.hot.send({ type: 'full-reload' }))
    this.environment.hot.on('hordetree:refused', (refusal: Messages['hordetree:refused']) => this.showRefusal(refusal))
  }

  serve(id: string, checked: CheckedTree, isProgram: boolean): void {
    this.served.set(id, { path: checked.path, isProgram })
    for (const path of isProgram ? checked.treeFiles : [checked.path]) this.servedPaths.add(path)
    this.watch(checked)
  }

  /** The editor lists the faults of what it saves, and the overlay would cover it. */
  checkSoon({ isEditorSave = false } = {}): void {
    const round = ++this.round
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.check(round, !isEditorSave).catch((error: unknown) =>
        this.show([{ severity: 'error', message: String(error) }]),
      )
    }, SETTLE_MS).unref()
  }

  /** So that the next page load gets the files as they are now. */
  invalidateModules(): void {
    const { moduleGraph } = this.environment
    for (const id of this.served.keys()) {
      const module = moduleGraph.getModuleById(id)
      if (module) moduleGraph.invalidateModule(module)
    }
  }

  /** Whether a file's going or coming is half of a save. `import.meta.glob` would reload the page for either. */
  async isPartOfSave({ type, file }: HotUpdateOptions): Promise<boolean> {
    if (type === 'update' || !this.servedPaths.has(file)) return false
    if (type === 'create') return this.vanished.delete(file)
    this.vanished.add(file)
    await sleep(RETURN_MS)
    if (existsSync(file)) return true
    this.vanished.delete(file)
    return false
  }

  private async check(round: number, showsOverlay: boolean): Promise<void> {
    // The watcher drops a change that follows hard on another.
    this.project.forgetTrees()
    this.invalidateModules()
    const imports = this.imports()
    const checks = await Promise.all(
      imports.map(({ path, isProgram }) => (isProgram ? this.project.checkProgram(path) : this.project.check(path))),
    )
    if (round !== this.round) return
    for (const checked of checks) this.watch(checked)
    // A subtree that is sound by itself waits too, if it breaks a tree that uses it.
    const held = new Set(checks.flatMap(({ errors, treeFiles }) => (errors.length > 0 ? treeFiles : [])))
    const texts = checks.flatMap((checked, at): Messages['hordetree:texts'] => {
      if (held.has(checked.path)) return []
      const [own, ...subtrees] = this.project.textsOf(checked)
      if (!imports[at].isProgram) return [own]
      for (const path of checked.treeFiles) this.servedPaths.add(path)
      const fit = subtrees.filter((_, index) => !held.has(checked.treeFiles[index + 1]))
      return [own, ...fit.map(([file, text]): [string, string, string] => [file, text, own[0]])]
    })
    this.environment.hot.send('hordetree:texts', texts)
    this.print(checks.flatMap(({ errors, warnings }) => [...errors, ...warnings]))
    const errors = [...new Set(checks.flatMap((checked) => checked.errors))]
    const hint = this.editorPath === undefined ? '' : `\n\nThe tree editor is at ${this.editorPath} on this server.`
    if (errors.length > 0 && showsOverlay) this.show(errors, '', hint)
  }

  /** A file that the game has ceased to import is free to be broken or deleted. */
  private imports(): { path: string; isProgram: boolean }[] {
    const { moduleGraph } = this.environment
    return [...this.served].filter(([id]) => moduleGraph.getModuleById(id)?.importers.size).map(([, each]) => each)
  }

  /** Trees are watched by their folders, as a watch on a file ends when an editor replaces it. */
  private watch({ treeFiles, nodeFiles }: CheckedTree): void {
    this.watchPaths([this.project.folder, ...treeFiles.map((file) => dirname(file)), ...nodeFiles])
  }

  private showRefusal({ files, problems }: Messages['hordetree:refused']): void {
    // A page must not get a code frame of any file that it cares to name.
    const errors = problems.map((problem) =>
      this.servedPaths.has(this.project.pathOf(problem.file ?? '')) ? problem : { ...problem, file: undefined },
    )
    const heading = `The running game did not take ${files.join(' or ')}:\n`
    this.environment.logger.error(heading + faultOf(errors, this.project).message, { timestamp: true })
    this.show(errors, heading)
  }

  /** Prints only what is new, since every save checks all the trees. */
  private print(problems: readonly Problem[]): void {
    const lines = new Map(problems.map((problem) => [this.project.describe(problem), problem.severity]))
    for (const [line, severity] of lines) {
      if (!this.printed.has(line))
        this.environment.logger[severity === 'error' ? 'error' : 'warn'](line, { timestamp: true })
    }
    this.printed = new Set(lines.keys())
  }

  private show(errors: readonly Problem[], heading = '', hint = ''): void {
    const fault = faultOf(errors, this.project)
    const err = { ...fault, message: heading + fault.message + hint, plugin: 'hordetree', stack: '' }
    this.environment.hot.send({ type: 'error', err })
  }
}
