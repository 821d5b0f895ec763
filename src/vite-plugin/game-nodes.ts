import { isAbsolute } from 'node:path'
import { normalizePath, type Plugin } from 'vite'
import { exportsOf, loadFault } from '../cli/node-module/exports.ts'
import { importWithVite, type GameConfig } from '../cli/node-module/with-vite.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import type { Problem } from '../engine/base/index.ts'

export interface GameNodes {
  nodes?: NodeDefinitions
  /** The project's files that were run to get them. */
  files: readonly string[]
  problems: readonly Problem[]
}

export async function loadGameNodes(path: string, config: GameConfig): Promise<GameNodes> {
  const files = new Set([path])
  const listing: Plugin = {
    name: 'hordetree:files',
    enforce: 'pre',
    load(id) {
      if (isAbsolute(id) && !id.includes('/node_modules/')) files.add(normalizePath(id.split('?')[0]))
    },
  }
  try {
    const module = await importWithVite(path, config, [listing])
    return { nodes: exportsOf(module).nodes, files: [...files], problems: [] }
  } catch (error) {
    return { files: [...files], problems: [{ severity: 'error', message: loadFault(error), file: path }] }
  }
}
