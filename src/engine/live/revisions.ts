import { treesUsedBy } from '../format/subtree.ts'
import { compileWith } from './compile-tree.ts'
import type { AnyDocument, Document } from '../base/document.ts'
import { TreeError } from '../base/problem.ts'
import { ProblemList } from '../format/reporter.ts'
import { currentDocument } from '../format/versions.ts'
import { hasSameKit, identityOf, keyOf } from '../runtime/identity.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { Compiled } from '../runtime/tree.ts'

/** Stands for whatever text a document of some name had. */
const ANY = ''

/** The compiled trees that were given under one name and variant. */
interface Successors {
  /** A tree that brought other nodes or assets, and so replaces all trees of its name and variant. */
  general: Compiled | undefined
  /** Each of these replaces only the trees that have its nodes and assets. */
  ofKit: readonly Compiled[]
}

/** The reloads that a world has had. They also apply to trees that get their first agent later. */
export class Revisions {
  private readonly trees: Map<string, Successors>
  /** By a document's name, and then by a text that it had: its text now. The inner maps are never changed. */
  private readonly edits: Map<string, ReadonlyMap<string, string>>
  /** By name: the last text given, for a tree that comes to use a subtree that it was not compiled with. */
  private readonly latest: Map<string, string>
  private readonly recompiled = new WeakMap<Compiled, Compiled>()
  /** The documents of the reload that is under way, which still know their files and lines. */
  private readonly given = new Map<string, Document>()

  constructor(earlier?: Revisions) {
    this.trees = new Map(earlier?.trees)
    this.edits = new Map(earlier?.edits)
    this.latest = new Map(earlier?.latest)
  }

  /** The document replaces every document of its name. */
  addDocument(document: Document): void {
    this.replaceAll(document.name, JSON.stringify(document))
    this.given.set(document.name, document)
  }

  /**
   * `formers` are the trees that `compiled` replaces. Their documents also change in other trees that use them, but
   * different documents of the same names do not.
   */
  addTree(compiled: Compiled, formers: readonly Compiled[], isGeneral: boolean): void {
    const { name } = compiled.tables
    const key = keyOf(identityOf(compiled))
    const { general, ofKit = [] } = this.trees.get(key) ?? {}
    const others = ofKit.filter((other) => !hasSameKit(other, compiled))
    this.trees.set(key, isGeneral ? { general: compiled, ofKit: [] } : { general, ofKit: [...others, compiled] })
    // The world may know this tree only as a subtree.
    if (formers.length === 0 && compiled.kit.variant === undefined) this.replaceAll(name, compiled.sources.get(name)!)
    for (const [used, text] of compiled.sources)
      this.replace(used, [text, ...formers.flatMap(({ sources }) => sources.get(used) ?? [])], text)
  }

  /** The revision that the world runs in place of a tree. Throws if that is invalid. */
  revise(compiled: Compiled): Compiled {
    const { general = compiled, ofKit = [] } = this.trees.get(keyOf(identityOf(compiled))) ?? {}
    const whole = ofKit.find((other) => hasSameKit(other, general)) ?? general
    if ([...whole.sources].every(([name, text]) => this.textOf(name, text) === text)) return whole
    if (!this.recompiled.has(whole)) this.recompiled.set(whole, this.recompile(whole))
    return this.recompiled.get(whole)!
  }

  /**
   * Call this once the reload has been checked. It keeps recompiled trees, so that the next reload need not compile
   * them again.
   */
  commit(): void {
    const current = (compiled: Compiled): Compiled => this.recompiled.get(compiled) ?? compiled
    for (const [key, { general, ofKit }] of this.trees)
      this.trees.set(key, { general: general && current(general), ofKit: ofKit.map(current) })
    this.given.clear()
  }

  private replaceAll(name: string, text: string): void {
    this.edits.set(name, new Map([[ANY, text]]))
    this.latest.set(name, text)
  }

  private replace(name: string, olds: readonly string[], text: string): void {
    const edits = Array.from(this.edits.get(name) ?? [], ([from, to]) => [from, olds.includes(to) ? text : to] as const)
    this.edits.set(name, new Map([...edits, ...olds.map((old) => [old, text] as const)]))
    this.latest.set(name, text)
  }

  private textOf(name: string, text: string): string {
    const edits = this.edits.get(name)
    return edits?.get(text) ?? edits?.get(ANY) ?? text
  }

  /**
   * A tree's documents, its own first. Only those that it uses, so that a reload of many trees does not read them all
   * for each.
   */
  private documentsOf({ tables, sources, kit }: Compiled): Map<string, Document> {
    const documents = new Map<string, Document>()
    const wanted = new Set([tables.name])
    for (const name of wanted) {
      const unused = sources.has(name) ? undefined : kit.library.map(currentDocument).find((each) => each.name === name)
      const own = unused ? JSON.stringify(unused) : sources.get(name)
      const text = own === undefined ? this.latest.get(name) : this.textOf(name, own)
      if (text === undefined) continue
      const document = JSON.parse(text) as Document
      documents.set(name, document)
      for (const used of treesUsedBy(document)) wanted.add(used)
    }
    return documents
  }

  private recompile(compiled: Compiled): Compiled {
    const documents = this.documentsOf(compiled)
    const compile = (list: Iterable<AnyDocument>): Compiled => compileWith(compiled.kit, [...list], new ProblemList())
    try {
      return compile(documents.values())
    } catch (error) {
      if (!(error instanceof TreeError)) throw error
      // Compile again, for messages that name files and lines, and that can suggest the name of any other tree.
      for (const name of documents.keys()) documents.set(name, this.given.get(name) ?? documents.get(name)!)
      for (const other of compiled.kit.library.map(currentDocument))
        if (!documents.has(other.name)) documents.set(other.name, other)
      compile(documents.values())
      throw error
    }
  }
}

const ADOPTED = new WeakMap<Runtime, Revisions | undefined>()

/** Undefined before the first reload. */
export const revisionsOf = (runtime: Runtime): Revisions | undefined => ADOPTED.get(runtime)

export function adopt(runtime: Runtime, revisions: Revisions | undefined): void {
  const { homes } = runtime.roster
  ADOPTED.set(runtime, revisions)
  homes.revise = (compiled) => revisions?.revise(compiled) ?? compiled
  homes.reloads++
}
