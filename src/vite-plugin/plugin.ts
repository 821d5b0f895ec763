import { normalizePath, version, type Plugin, type UserConfig } from 'vite'
import type { TreeFolder } from '../cli/edit/tree-folder.ts'
import { TREE_FILE } from '../engine/format/file-name.ts'
import { parseTree } from '../engine/format/parse-tree.ts'
import { faultOf } from './fault.ts'
import { LiveServer } from './live-server.ts'
import {
  faultyModule,
  LIVE_TREES_ID,
  liveModule,
  liveTreesModule,
  plainModule,
  precompiledFields,
} from './module-code.ts'
import { checkOptions, type HordetreeOptions } from './options.ts'
import { Project } from './project.ts'
import { EDITOR_PATH, serveEditor } from './serve-editor.ts'

// Vite neither rewrites the imports of a module whose id ends in .json nor takes it for JavaScript.
const idOf = (path: string): string => `\0hordetree:${path}.js`

/** The page's side imports these entries, which must share the game's copy of the engine: bundled if the game's is. */
function entriesToBundle({ optimizeDeps: { include = [], exclude = [] } = {} }: UserConfig): string[] {
  const isInstalled = import.meta.url.includes('/node_modules/')
  const isBundled = include.includes('hordetree') || (isInstalled && !exclude.includes('hordetree'))
  return isBundled ? ['hordetree/core', 'hordetree/debug'] : []
}

/** Validates imported tree files, reloads them under the running agents, and can generate their code ahead of time. */
export function hordetree(options: HordetreeOptions = {}): Plugin {
  // The peer range is open, so that a game on an older Vite can still install the engine.
  if (Number.parseInt(version) < 7) throw new Error(`The hordetree plugin needs Vite 7 or later, not ${version}.`)
  checkOptions(options)
  /** Only what a module has imported is served, so that a request cannot name a file that Vite would deny it. */
  const imported = new Map<string, string>()
  const warned = new Set<string>()
  let project: Project
  let liveServer: LiveServer | undefined
  let editorFolder: TreeFolder | undefined

  return {
    name: 'hordetree',
    enforce: 'pre',

    config: (config, { command }) =>
      command === 'serve'
        ? { optimizeDeps: { include: entriesToBundle(config) } }
        : { define: { 'globalThis.__hordetreeOnWorld': 'undefined' }, worker: { plugins: () => [hordetree(options)] } },

    configResolved(config) {
      project = new Project(config, options)
    },

    configureServer(server) {
      editorFolder = options.editor === false ? undefined : serveEditor(server, project)
      const editorPath = editorFolder && server.config.base + EDITOR_PATH
      liveServer = server.config.server.hmr === false ? undefined : new LiveServer(server, project, editorPath)
    },

    watchChange(path) {
      if (!project.noteChange(normalizePath(path))) return
      warned.clear()
      liveServer?.invalidateModules()
      liveServer?.checkSoon({ isEditorSave: editorFolder?.isAsSaved(path) })
    },

    hotUpdate: {
      order: 'post',
      async handler(update) {
        if (this.environment.name !== 'client' || !(await liveServer?.isPartOfSave(update))) return undefined
        return update.modules.filter(({ file }) => file === update.file)
      },
    },

    resolveId: {
      filter: { id: [TREE_FILE, /\.tree$/, /^\0hordetree/] },
      async handler(source, importer, resolveOptions) {
        if (source === LIVE_TREES_ID || imported.has(source)) return source
        // Vite names the page as the importer of a plain request.
        if (!importer || importer.endsWith('.html')) return undefined
        const resolved = await this.resolve(source, importer, resolveOptions)
        if (!resolved || resolved.external || !TREE_FILE.test(resolved.id)) return resolved
        imported.set(idOf(resolved.id), normalizePath(resolved.id))
        return idOf(resolved.id)
      },
    },

    load: {
      filter: { id: /^\0hordetree/ },
      async handler(id) {
        if (id === LIVE_TREES_ID) return liveTreesModule(options, this.environment.config.base + EDITOR_PATH)
        const path = imported.get(id)
        if (path === undefined) return undefined
        const checked = await project.check(path)
        const live = this.environment.name === 'client' ? liveServer : undefined
        if (live) live.serve(id, checked)
        else {
          for (const file of [...checked.treeFiles, ...checked.nodeFiles]) this.addWatchFile(file)
          for (const line of checked.warnings.map((warning) => project.describe(warning))) {
            if (!warned.has(line)) this.warn(line)
            warned.add(line)
          }
        }
        if (checked.errors.length > 0) {
          const fault = faultOf(checked.errors, project)
          return live ? faultyModule(project.nameOf(path), fault.message) : this.error(fault)
        }
        const document = parseTree(checked.text!)
        const fields = options.precompile ? precompiledFields(document, checked) : undefined
        return live ? liveModule(project.nameOf(path), checked.text!, fields) : plainModule(document, fields)
      },
    },
  }
}
