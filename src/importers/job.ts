import type { Source } from '../engine/format/index.ts'
import { quote } from '../engine/base/index.ts'
import { Warnings } from './findings.ts'
import { OwnNode, type Given } from './own/own-node.ts'
import type { NodeSketch, Place, Translation } from './sketch.ts'

/** What the files of one import have in common. */
export class Job {
  readonly warnings = new Warnings()
  private readonly ownNodes = new Map<string, OwnNode>()

  constructor(readonly readFile: ((path: string) => string) | undefined) {}

  own(name: string): OwnNode {
    if (!this.ownNodes.has(name)) this.ownNodes.set(name, new OwnNode(name, this.warnings))
    return this.ownNodes.get(name)!
  }

  /** Projects declare whole palettes, of which their trees use a few. */
  usedOwnNodes(): OwnNode[] {
    return [...this.ownNodes.values()].filter(({ isUsed }) => isUsed)
  }

  /** Stands in for the use of a tree that is empty or not in the files, so that the rest can run. */
  missingTree(name: string, given: Given, place: Place): NodeSketch {
    this.warnings.add(
      place,
      `The tree ${quote(name)} is empty or defined elsewhere, so it becomes an action of that name. To link the trees, import their files together.`,
    )
    return this.own(name).declare('action').node(given, [], place)
  }
}

export interface SourceFile {
  /** Without a byte order mark. */
  source: Source
  /** Its value, if it is JSON. */
  json?: unknown
}

/** Reads one tool's files, which may use each other's trees. */
export type Translate = (files: readonly SourceFile[], job: Job) => Translation
