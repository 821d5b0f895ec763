import { Console } from 'node:console'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { NodeDefinitions } from '../engine/program/index.ts'
import { faultIn } from '../engine/base/index.ts'
import { exportsOf, loadFault, type Module } from './node-module/exports.ts'
import { withoutLeftovers } from './node-module/leftovers.ts'

const VITE_CONFIGS = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'].map((extension) => `vite.config.${extension}`)

/** A project may have an older Vite, or be without it where only its server is installed. */
const hasVite = (): Promise<boolean> =>
  import('vite').then(
    ({ version }) => Number.parseInt(version) >= 7,
    () => false,
  )

/** As the game does it. The loaders are imported only here, or every command would pay for them. */
export async function importModule(path: string): Promise<Module> {
  // What the game logs must stay out of a command's result, which `print` writes.
  Object.assign(console, new Console(process.stderr))
  const file = resolve(path)
  const configFile = VITE_CONFIGS.find((name) => existsSync(name))
  if (configFile === undefined || !(await hasVite())) {
    const { importWithJiti } = await import('./node-module/with-jiti.ts')
    return withoutLeftovers(() => importWithJiti(file))
  }
  const { importWithViteConfig } = await import('./node-module/with-vite.ts')
  return importWithViteConfig(file, configFile)
}

/** The game's nodes, and what makes a world for them, if the module exports that too. */
export async function loadModule(path: string): Promise<{ nodes: NodeDefinitions; setup: unknown }> {
  try {
    return exportsOf(await importModule(path))
  } catch (error) {
    throw faultIn(path, loadFault(error))
  }
}

export const loadNodes = async (path: string | undefined): Promise<NodeDefinitions | undefined> =>
  path === undefined ? undefined : (await loadModule(path)).nodes
