import { countOf, quote } from '../../engine/base/index.ts'
import type { Job } from '../job.ts'
import { nameFromFile, takeName } from '../tree-names.ts'
import { readBlocks, type Block, type Blocks } from './blocks.ts'
import type { Contents } from './contents.ts'
import type { Field } from '../field.ts'
import { Palette } from './palette.ts'

export interface ProjectTree extends Blocks {
  id: string
  name: string
  place: Field
}

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i

/** All the trees of an import, and what the names in them mean. */
export class Project {
  readonly trees: ProjectTree[]
  readonly palette: Palette
  /** The nodes that were made a second time, for a second parent. */
  copyCount = 0
  readonly names = new Set<string>()
  private readonly byId = new Map<string, ProjectTree[]>()

  constructor(
    private readonly contents: Contents,
    readonly job: Job,
  ) {
    const read = contents.trees.map((place) => this.read(place))
    this.trees = read.filter(({ root }) => root).map((tree) => this.named(tree))
    for (const tree of [...this.trees, ...read.filter(({ root }) => !root)])
      this.byId.set(tree.id, [...(this.byId.get(tree.id) ?? []), tree])
    const blocks = this.trees.flatMap(({ all }) => all)
    this.palette = new Palette(contents.declarations, blocks, job)
  }

  /** A block uses a tree by having its id for a name. A tree that is not in the files has no root. */
  treeUsedBy({ name, title, category, children, place }: Block): Pick<ProjectTree, 'name' | 'root'> | undefined {
    const isMarked = category === 'tree'
    if (children.length > 0 || (!isMarked && (category || this.palette.isDeclared(name)))) return undefined
    const found = this.byId.get(name)
    if (found) return found.find((tree) => tree.place.source === place.source) ?? found[0]
    if (!isMarked && !UUID.test(name)) return undefined
    return this.trees.find((tree) => tree.name === name) ?? { name: title.trim() || name }
  }

  /** The tree that was open in the editor, unless that is a part of another. */
  get main(): string | undefined {
    const used = new Set(this.trees.flatMap(({ all }) => all.map((block) => this.treeUsedBy(block))))
    const free = this.trees.filter((tree) => !used.has(tree))
    return (free.find(({ id }) => id === this.contents.selected[0]) ?? free[0] ?? this.trees[0])?.name
  }

  private named(tree: ProjectTree): ProjectTree {
    const name = takeName(tree.name, this.names)
    if (name !== tree.name)
      this.job.warnings.add(tree.place, `Another tree has this title, so this one is named ${quote(name)}.`)
    return { ...tree, name }
  }

  private read(place: Field): ProjectTree {
    const { warnings } = this.job
    const id = place.get('id').text()
    const title = place.get('title').text().trim() || place.get('name').text().trim()
    const name = title || (UUID.test(id) ? '' : id) || nameFromFile(place.source)
    const blocks = readBlocks(place, warnings)
    const { all, tops } = blocks
    const unrooted = (outcome: string): void => warnings.add(place, `The tree ${quote(name)} ${outcome}.`)
    if (all.length === 0) unrooted('is empty, and is left out')
    else if (!blocks.root && tops.length === 1) {
      blocks.root = tops[0]
      unrooted(`has no "root", so its one top node, ${quote(tops[0].id)}, becomes that`)
    } else if (!blocks.root) unrooted(`has no "root", and is left out with its ${countOf(all.length, 'node')}`)
    return { ...blocks, id, name, place }
  }
}
