import { describeNodes, type NodeSummary } from '../../engine/compiler/index.ts'
import type { NodeDefinitions } from '../../engine/program/index.ts'
import { type Document, messageOf } from '../../engine/base/index.ts'
import { parseTree, stringifyTree } from '../../engine/format/index.ts'
import { reloadTree } from '../../engine/live/index.ts'
import { nameClash } from './name-clash.ts'

/** What an editor with no server behind it can edit. */
export interface GameTrees {
  /** Subtrees included. The first is opened first. */
  documents: readonly Document[]
  nodes?: NodeDefinitions
}

export interface GameFileList {
  files: { path: string; text: string }[]
  nodes: NodeSummary[]
}

interface GameFile {
  text: string
  document: Document
}

/** Tree files that exist only in a running game. Saving one reloads it under its agents. */
export class GameFiles {
  private readonly files = new Map<string, GameFile>()
  /** The last edit of each file that was refused. It may only have lacked the edit of another. */
  private readonly refused = new Map<string, GameFile>()
  private readonly nodes: NodeSummary[]

  constructor({ documents, nodes }: GameTrees) {
    for (const document of documents)
      this.files.set(`${document.name}.tree.json`, { text: stringifyTree(document), document })
    this.nodes = describeNodes(nodes)
  }

  list(): GameFileList {
    return { files: Array.from(this.files, ([path, { text }]) => ({ path, text })), nodes: this.nodes }
  }

  textOf(path: string): string | undefined {
    return this.files.get(path)?.text
  }

  save(world: object, path: string, text: string): void {
    this.refused.delete(path)
    try {
      const file = { text, document: parseTree(text, { fileName: path }) }
      const names = new Map(Array.from(this.files, ([each, { document }]) => [each, document.name]))
      const clash = nameClash(path, file.document.name, names)
      if (clash) throw new Error(clash)
      this.reloadAloneOrTogether(world, path, file)
    } catch (error) {
      throw new Error(`The running game did not take ${path}:\n${messageOf(error)}`, { cause: error })
    }
  }

  private reloadAloneOrTogether(world: object, path: string, file: GameFile): void {
    try {
      this.reload(world, new Map([[path, file]]))
    } catch (faultAlone) {
      try {
        this.reload(world, new Map(this.refused.set(path, file)))
      } catch {
        throw faultAlone
      }
    }
  }

  private reload(world: object, edits: ReadonlyMap<string, GameFile>): void {
    reloadTree(
      world,
      Array.from(edits.values(), ({ document }) => document),
    )
    for (const [path, file] of edits) {
      this.files.set(path, file)
      this.refused.delete(path)
    }
  }
}
