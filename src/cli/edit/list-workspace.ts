import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import type { Listing } from '../../editor/hosts/protocol.ts'
import type { TreeFile } from '../../editor/model/workspace.ts'
import { describeNodes, Catalog, nodeMigration, type NodeSummary } from '../../engine/compiler/index.ts'
import type { NodeDefinitions } from '../../engine/program/index.ts'
import { readJson, type Migration, ProblemList, upgrade } from '../../engine/format/index.ts'
import { formatProblem } from '../../engine/base/index.ts'
import { problemsIn } from '../faults.ts'
import type { TreeFolder } from './tree-folder.ts'

/** What a host knows of the game's nodes just now. */
export interface KnownNodes {
  nodes: NodeDefinitions | undefined
  /** What a running game says of them. `nodes` count for more. */
  summaries?: NodeSummary[]
  faults: string[]
}

/** Faults of the file itself are the page's to find. Only those of former names are added to `faults`. */
function withTodaysNames(file: TreeFile, migration: Migration, faults: string[]): TreeFile {
  try {
    const { value, source } = readJson(file.text, file.path)
    const current = upgrade(value, new ProblemList(), source)
    if (!current) return file
    const problems = new ProblemList()
    const renamed = upgrade(current.value, problems, current.source, migration)
    if (!renamed) faults.push(...problems.all.map(formatProblem))
    return renamed && renamed.value !== current.value ? { ...file, migrated: JSON.stringify(renamed.value) } : file
  } catch (error) {
    problemsIn(error)
    return file
  }
}

export const revisionOf = (folder: TreeFolder, { nodes, summaries, faults }: KnownNodes): string =>
  createHash('sha256')
    .update(JSON.stringify([folder.stamp(), nodes, summaries, faults]))
    .digest('hex')

export function listWorkspace(folder: TreeFolder, known: KnownNodes): Listing {
  // Taken first, so that a change during the reading shows as a further revision.
  const revision = revisionOf(folder, known)
  const { files, unopened, faults } = folder.read()
  const migration = known.nodes && nodeMigration(new Catalog(known.nodes))
  return {
    revision,
    content: {
      title: basename(folder.path),
      files: migration ? files.map((file) => withTodaysNames(file, migration, faults)) : files,
      unopened,
      first: folder.first,
      nodes: known.nodes ? describeNodes(known.nodes) : known.summaries,
      faults: [...known.faults, ...faults],
      isOnDisk: true,
    },
  }
}
