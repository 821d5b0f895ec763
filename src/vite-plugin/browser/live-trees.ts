import type * as Engine from '../../engine/index.ts'
import { nameClash } from '../../debug/link/name-clash.ts'
import type { Document, Problem } from '../../engine/index.ts'
import type { Messages } from '../messages.ts'
import { Worlds } from './worlds.ts'

interface LiveFile {
  /** The name under which agents know the tree. */
  name: string
  text: string
  /** Changes what the file's module exports, if the game has imported its document. */
  publish?: (document: Document) => void
  /** The latest edit that every world took. */
  accepted?: Document
  /** An edit that some world has not taken. */
  pending?: Document
}

/** Other plugins' faults stay up. Vite's own way to clear an overlay reloads the page the first time. */
function closeOverlay(): void {
  const overlay = globalThis.document?.querySelector<HTMLElement & { close(): void }>('vite-error-overlay')
  if (overlay?.shadowRoot?.querySelector('.plugin')?.textContent?.includes('hordetree')) overlay.close()
}

/** A page's side of hot reload: puts edited files to work in its worlds. Only a development server serves this. */
export class LiveTrees {
  private readonly files = new Map<string, LiveFile>()
  private readonly unloadable = new Set<string>()
  private readonly worlds: Worlds

  constructor(
    /** The game's own copy of the engine, which Vite may have bundled. */
    private readonly engine: typeof Engine,
    private readonly hot: NonNullable<ImportMeta['hot']>,
    onWorld?: (world: object) => void,
  ) {
    this.worlds = new Worlds((world) => {
      this.catchUp(world)
      onWorld?.(world)
    })
    hot.on('hordetree:texts', (texts: Messages['hordetree:texts']) => this.receive(texts))
  }

  follow(file: string, text: string, publish: NonNullable<LiveFile['publish']>): void {
    const document = this.engine.parseTree(text, { fileName: file })
    // A program that was imported earlier still needs the edits since then.
    const known = this.files.get(file)
    this.files.set(file, known?.text === text ? { ...known, publish } : { name: document.name, text, publish })
    publish(document)
    this.hot.send('hordetree:check')
  }

  /** `texts` are those that the program was built from. */
  followProgram(texts: readonly [file: string, text: string][]): void {
    for (const [file, text] of texts)
      if (!this.files.has(file)) this.files.set(file, { name: this.engine.parseTree(text).name, text })
    this.hot.send('hordetree:check')
  }

  /** A module that has thrown is never run again, so only a new page load can bring this file in. */
  reloadPageOnceMended(file: string): void {
    this.unloadable.add(file)
    this.hot.send('hordetree:check')
  }

  private receive(texts: Messages['hordetree:texts']): void {
    closeOverlay()
    for (const [file, text, program] of texts) {
      if (this.unloadable.has(file)) return this.reloadPage()
      // An edit can give a program a subtree that the page has never seen.
      if (program !== undefined && this.files.has(program) && !this.files.has(file))
        this.files.set(file, { name: this.engine.parseTree(text).name, text: '' })
      const live = this.files.get(file)
      if (!live || live.text === text) continue
      live.text = text
      live.pending = this.engine.parseTree(text, { fileName: file })
    }
    this.applyPending()
  }

  /** Edits may need each other, so they are tried together first. Then one by one, lest a faulty one hold up the rest. */
  private applyPending(): void {
    const waiting = [...this.files.keys()].filter((file) => this.files.get(file)!.pending)
    if (waiting.length > 1 && this.apply(waiting).length === 0) return
    const refused = waiting
      .map((file) => ({ file, problems: this.apply([file]) }))
      .filter(({ problems }) => problems.length > 0)
    if (refused.length < waiting.length) return this.applyPending()
    if (refused.length === 0) return
    this.report({ files: waiting, problems: refused.flatMap(({ problems }) => problems) })
  }

  private apply(files: readonly string[]): readonly Problem[] {
    const lives = files.map((file) => this.files.get(file)!)
    const documents = lives.map(({ pending }) => pending!)
    const names = new Map(Array.from(this.files, ([file, { name }]) => [file, name]))
    for (const [index, file] of files.entries()) {
      const clash = nameClash(file, documents[index].name, names)
      if (clash) return [{ severity: 'error', message: `${clash} Reload the page to run this edit.`, file }]
    }
    const problems = this.worlds.all.flatMap((world) => this.reload(world, files[0], documents))
    if (problems.length > 0) return problems
    for (const [index, live] of lives.entries()) {
      live.accepted = documents[index]
      live.pending = undefined
      live.publish?.(documents[index])
    }
    return []
  }

  private catchUp(world: object): void {
    const files = [...this.files.keys()].filter((file) => this.files.get(file)!.accepted)
    const documents = files.map((file) => this.files.get(file)!.accepted!)
    const problems = files.length > 0 ? this.reload(world, files[0], documents) : []
    if (problems.length > 0) this.report({ files, problems })
  }

  private reload(world: object, file: string, documents: readonly Document[]): readonly Problem[] {
    try {
      this.engine.reloadTree(world, documents)
      return []
    } catch (error) {
      if (!(error instanceof this.engine.TreeError))
        return [{ severity: 'error', message: error instanceof Error ? error.message : String(error), file }]
      return error.problems
        .filter(({ severity }) => severity === 'error')
        .map((problem) => ({ ...problem, file: problem.file ?? this.fileOfTree(problem.tree) }))
    }
  }

  private fileOfTree(tree: string | undefined): string | undefined {
    return [...this.files].find(([, { name }]) => name === tree)?.[0]
  }

  private reloadPage(): void {
    if (globalThis.document) location.reload()
    else this.hot.send('hordetree:reload-pages')
  }

  private report(refusal: Messages['hordetree:refused']): void {
    this.hot.send('hordetree:refused', refusal)
  }
}
