import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import {
  build,
  resolveConfig,
  version,
  type InlineConfig,
  type Plugin,
  type ResolvedConfig,
  type UserConfig,
} from 'vite'
import { asNodeLoads, idleWorkers, ownEngine, ownPlaces, uncheckedTrees } from './bundle-plugins.ts'
import type { Module } from './exports.ts'
import { withoutLeftovers } from './leftovers.ts'
import { withScratchFolder } from './scratch-folder.ts'

/** A project's settings for Vite: as its file and its plugins have given them, and as Vite has completed them. */
export interface GameConfig {
  given: UserConfig
  resolved: ResolvedConfig
}

/** They hold state, which a command's engine and the game's nodes must share. */
const SHARED_PACKAGES = ['hordetree', 'bitecs', 'recast-navigation', '@recast-navigation']

async function flatten(option: unknown): Promise<unknown[]> {
  const settled = await option
  return Array.isArray(settled) ? (await Promise.all(settled.map(flatten))).flat() : [settled]
}

/** Only the hooks that make modules, since the others belong to the game's own server or build. */
async function moduleHooks({ given, resolved }: GameConfig): Promise<Plugin[]> {
  const own = new Set(await flatten(given.plugins))
  return resolved.environments.client.plugins
    .filter((plugin) => own.has(plugin) && !/^(hordetree|vitest)\b/.test(plugin.name))
    .map(({ name, enforce, resolveId, load, transform }) => ({ name, enforce, resolveId, load, transform }))
}

/** The game's way with modules, but for Node where a package has a version for that. */
function settingsOf({ given, resolved }: GameConfig): InlineConfig {
  const { base, resolve, define, css, json, assetsInclude, esbuild, oxc, envPrefix } = given
  const { root, mode, envDir, publicDir } = resolved
  const { conditions, mainFields } = resolved.environments.client.resolve
  const forNode = {
    conditions: ['node', ...conditions.filter((name) => name !== 'browser')],
    mainFields: mainFields.filter((name) => name !== 'browser'),
  }
  const ssr = { noExternal: true as const, resolve: forNode }
  return {
    root,
    mode,
    base,
    envDir,
    envPrefix,
    publicDir,
    resolve,
    define,
    css,
    json,
    assetsInclude,
    esbuild,
    oxc,
    ssr,
  }
}

/** Bundles a module as Vite does for the game, and runs it afresh. */
export async function importWithVite(file: string, game: GameConfig, first: readonly Plugin[]): Promise<Module> {
  const { external } = game.resolved.ssr
  const left = asNodeLoads([...SHARED_PACKAGES, ...(Array.isArray(external) ? external : [])])
  const plugins = [...first, uncheckedTrees, idleWorkers, left, ...(await moduleHooks(game)), ownPlaces]
  // One file, since the folder is gone by the time that a lazy import would run. Vite 7 has another name for that.
  const oneFile = Number.parseInt(version) < 8 ? { inlineDynamicImports: true } : { codeSplitting: false }
  const output = { entryFileNames: 'nodes.mjs', ...oneFile }
  return withScratchFolder(async (outDir) => {
    await build({
      ...settingsOf(game),
      configFile: false,
      logLevel: 'silent',
      plugins,
      build: { ssr: file, outDir, target: 'esnext', copyPublicDir: false, rollupOptions: { output } },
    })
    const url = pathToFileURL(join(outDir, output.entryFileNames)).href
    return withoutLeftovers<Module>(() => import(/* @vite-ignore */ url))
  })
}

/** For a command, which has only the file of the project's settings. */
export async function importWithViteConfig(file: string, configFile: string): Promise<Module> {
  let given: UserConfig = {}
  const plugins: Plugin[] = [
    { name: 'hordetree:config', config: { order: 'post', handler: (read) => void (given = read) } },
  ]
  const resolved = await resolveConfig({ configFile, plugins, logLevel: 'silent' }, 'build')
  given = { ...given, resolve: { tsconfigPaths: true, ...given.resolve } }
  return importWithVite(file, { given, resolved }, [ownEngine])
}
