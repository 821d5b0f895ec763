import { quote } from '../../engine/base/index.ts'
import { refuse } from '../findings.ts'
import type { Job } from '../job.ts'
import { nameFromFile, takeName } from '../tree-names.ts'
import { Contents } from './contents.ts'
import type { XmlFile } from './files.ts'
import { isSubtreeTag, Models, typeOf } from './models.ts'
import type { PortUse } from './nodes/own.ts'
import type { Scope } from './scope.ts'
import type { SkipFacts } from './skip-facts.ts'
import type { Branch, Skip } from './visit.ts'
import { descendants, type Element } from './xml.ts'

export interface Tree {
  name: string
  element: Element
  top: Element
  file: XmlFile
  /** It holds a node of its own name, which therefore is one of the user's. */
  hasNamesake: boolean
  /** Set as its translation begins. */
  scope?: Scope
  root?: Branch
  /** What it does when it is skipped as a whole. */
  skip?: Skip
  /** Work that waits for a use of it that can be halted. */
  ifHaltable: (() => void)[]
}

/** Work that waits until all trees are read, in the order in which its clues to the keys' types should count. */
type Stage = 'pointers' | 'literals' | 'uses' | 'ports' | 'switches' | 'guesses' | 'mappings' | 'shapes'

/** All the files' trees and models. */
export class Project {
  readonly models = new Models()
  readonly trees: Tree[] = []
  /** The trees that are being translated, outermost first. */
  readonly open: Tree[] = []
  readonly portUses: PortUse[] = []
  /** The names of keys that a script or a port may write. */
  readonly written = new Set<string>()
  /** Those that a switch has for a number. */
  readonly enumNames = new Set<string>()
  readonly contents = new Contents()
  readonly skipFacts = new Map<Element, SkipFacts>()
  readonly later: Record<Stage, (() => void)[]> = {
    pointers: [],
    literals: [],
    uses: [],
    ports: [],
    switches: [],
    guesses: [],
    mappings: [],
    shapes: [],
  }
  private readonly byId = new Map<string, Tree[]>()
  private readonly names = new Set<string>()

  constructor(
    readonly files: readonly XmlFile[],
    readonly job: Job,
  ) {
    for (const file of files) {
      for (const element of file.root.children) {
        if (element.tag === 'BehaviorTree') this.addTree(element, file)
        else if (element.tag === 'TreeNodesModel') this.models.add(element)
        else if (element.tag !== 'include')
          job.warnings.add(element.place, `${quote(element.tag)} is outside any "BehaviorTree", so it is left out.`)
      }
    }
  }

  /** Files that are imported together often each have a "MainTree". */
  find(id: string, from: XmlFile): Tree | undefined {
    const trees = this.byId.get(id)
    return trees?.find(({ file }) => file === from) ?? trees?.[0]
  }

  /** The tree that an element uses. Its name can be the tag, unless a node has that name. */
  usedBy({ tag, attributes, children }: Element, user: Tree): Tree | undefined {
    if (isSubtreeTag(tag)) return this.find(attributes.get('ID') ?? '', user.file)
    const tree = children.length > 0 || attributes.has('ID') ? undefined : this.find(tag, user.file)
    return tree?.hasNamesake || this.models.nodes.has(tag) ? undefined : tree
  }

  /** The trees that no other uses. */
  outermost(): Tree[] {
    const used = new Set(this.trees.flatMap((tree) => descendants(tree.element).map((each) => this.usedBy(each, tree))))
    return this.trees.filter((tree) => !used.has(tree))
  }

  private addTree(element: Element, file: XmlFile): void {
    const { attributes, children, place } = element
    const id = attributes.get('ID') || nameFromFile(place.source)
    // Early Groot wrote its own "Root" box into the file.
    const tops = children.length === 1 && children[0].tag === 'Root' ? children[0].children : children
    if (tops.length === 0) return this.job.warnings.add(place, `The tree ${quote(id)} is empty, so it is left out.`)
    if (tops.length > 1)
      refuse(tops[1].place, `The tree ${quote(id)} has ${tops.length} top nodes. Put them in one, such as a Sequence.`)
    const hasNamesake = descendants(element).some((each) => typeOf(each) === id)
    const tree = { name: takeName(id, this.names), element, top: tops[0], file, hasNamesake, ifHaltable: [] }
    if (tree.name !== id)
      this.job.warnings.add(place, `Another tree is named ${quote(id)}, so this one becomes ${quote(tree.name)}.`)
    this.trees.push(tree)
    if (this.byId.has(id)) this.byId.get(id)!.push(tree)
    else this.byId.set(id, [tree])
  }
}
