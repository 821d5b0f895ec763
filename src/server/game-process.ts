import { basename } from 'node:path'
import type { Link } from '../debug/link/link.ts'
import type { GameOffer } from '../debug/link/protocol.ts'
import { describeNodes, type NodeSummary } from '../engine/compiler/index.ts'
import type { FolderFile, LiveEdits } from './live-edits.ts'
import { treesOf } from './running-trees.ts'

export interface ProcessReport {
  offers: GameOffer[]
  /** Only if there are further ones since the last report. */
  nodes: NodeSummary[] | undefined
  /** Why the game does not run what the files hold. */
  faults: string[]
}

/** What one `hordetree edit` asks of a game as a whole. Each of its pages has a `Session` with one world besides. */
export class GameProcess {
  private readonly described = new WeakSet<object>()

  constructor(
    private readonly worlds: () => Map<object, Link>,
    private readonly edits: LiveEdits,
  ) {}

  /** Takes the folder's files, if they have changed. */
  report(files?: FolderFile[]): ProcessReport {
    if (files) this.edits.take(files)
    const links = this.worlds()
    const worlds = [...links.keys()]
    const kits = new Set(worlds.flatMap(treesOf).map(({ kit }) => kit.nodes))
    const fresh = [...kits].filter((nodes) => !this.described.has(nodes))
    for (const nodes of fresh) this.described.add(nodes)
    return {
      offers: Array.from(links, ([world, link]) => link.offer(world, basename(process.argv[1] ?? 'Node'))),
      nodes: fresh.length > 0 ? fresh.flatMap((nodes) => describeNodes(Object.fromEntries(nodes))) : undefined,
      faults: this.edits.apply(worlds),
    }
  }
}
