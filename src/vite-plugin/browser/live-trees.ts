import type * as Engine from '../../engine/index.ts'
import type { Document, Problem } from '../../engine/index.ts'
import type { Messages } from '../messages.ts'
import { Worlds } from './worlds.ts'

interface LiveFile {
  /** The name under which agents know the tree. */
  name: string
  text: string
  /** Changes what the file's module exports. */
  publish: (document: Document) => void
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
  private readonly worlds = new Worlds((world) => this.catchUp(world))

  constructor(
    /** The game's own copy of the engine, which Vite may have bundled. */
    private readonly engine: typeof Engine,
    private readonly hot: NonNullable<ImportMeta['hot']>,
  ) {
    hot.on('hordetree:texts', (texts: Messages['hordetree:texts']) => this.receive(texts))
  }

  follow(file: string, text: string, publish: LiveFile['publish']): void {
    const document = this.engine.parseTree(text, { fileName: file })
    this.files.set(file, { name: document.name, text, publish })
    publish(document)
    this.hot.send('hordetree:check')
  }

  /** A module that has thrown is never run again, so only a new page load can bring this file in. */
  reloadPageOnceMended(file: string): void {
    this.unloadable.add(file)
    this.hot.send('hordetree:check')
  }

  private receive(texts: Messages['hordetree:texts']): void {
    closeOverlay()
    for (const [file, text] of texts) {
      if (this.unloadable.has(file)) return this.reloadPage()
      const live = this.files.get(file)
      if (!live || live.text === text) continue
      live.text = text
      live.pending = this.engine.parseTree(text, { fileName: file })
    }
    this.applyPending()
  }

  /** One edit may need another to go first, so the refused are tried again for as long as any gets through. */
  private applyPending(): void {
    const waiting = [...this.files].filter(([, { pending }]) => pending)
    const refusals = waiting.map(([file, live]) => ({ file, problems: this.apply(file, live) }))
    const refused = refusals.filter(({ problems }) => problems.length > 0)
    if (refused.length < waiting.length) return this.applyPending()
    if (refused.length === 0) return
    const files = refused.map(({ file }) => file)
    this.report({ files, problems: refused.flatMap(({ problems }) => problems) })
  }

  private apply(file: string, live: LiveFile): readonly Problem[] {
    const document = live.pending!
    const clash = this.nameClash(file, document.name)
    if (clash) return [{ severity: 'error', message: `${clash} Reload the page to run this edit.`, file }]
    const problems = this.worlds.all.flatMap((world) => this.reload(world, file, document))
    if (problems.length > 0) return problems
    live.accepted = document
    live.pending = undefined
    live.publish(document)
    return []
  }

  /** A reload goes by name, so it would miss the tree that is meant, or hit another too. */
  private nameClash(file: string, name: string): string | undefined {
    const former = this.files.get(file)!.name
    if (name !== former) return `The tree was renamed, and running agents know it as ${JSON.stringify(former)}.`
    const twin = [...this.files].find(([other, live]) => other !== file && live.name === name)
    return twin && `The tree in ${twin[0]} is named ${JSON.stringify(name)} too, and would be replaced as well.`
  }

  private catchUp(world: object): void {
    for (const [file, { accepted }] of this.files) {
      const problems = accepted ? this.reload(world, file, accepted) : []
      if (problems.length > 0) this.report({ files: [file], problems })
    }
  }

  private reload(world: object, file: string, document: Document): readonly Problem[] {
    try {
      this.engine.reloadTree(world, document)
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
