import { normalizePath, version, type DevEnvironment, type Plugin, type Rollup, type UserConfig } from 'vite'
import type { TreeFolder } from '../cli/edit/tree-folder.ts'
import { programSource } from '../engine/compiler/index.ts'
import { TREE_FILE, parseTree } from '../engine/format/index.ts'
import { awaitImports } from './await-imports.ts'
import { faultOf } from './fault.ts'
import { LiveServer } from './live-server.ts'
import {
  faultyModule,
  LIVE_TREES_ID,
  liveModule,
  liveTreesModule,
  liveProgramModule,
  plainModule,
  plainProgramModule,
  precompiledFields,
} from './module-code.ts'
import { checkOptions, type HordetreeOptions } from './options.ts'
import { PlainTrees } from './plain-trees.ts'
import { Project } from './project.ts'
import { EDITOR_PATH, serveEditor } from './serve-editor.ts'

// In development, Vite neither rewrites the imports of a module whose id ends in .json nor takes it for JavaScript.
const idOf = (path: string): string => `\0hordetree:${path}.js`

const PROGRAM_QUERY = '?program'
const PROGRAM_IMPORT = /\.tree(\.json)?\?program$/
const PROGRAM_ID = '\0hordetree-program:'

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
  return treePlugin(options)
}

/** The build of a worker has a plugin of its own, and shares the page's project. */
function treePlugin(options: HordetreeOptions, pageProject?: Project): Plugin {
  /** Only what a module has imported is served, so that a request cannot name a file that Vite would deny it. */
  const imported = new Map<string, string>()
  const warned = new Set<string>()
  const plainTrees = new PlainTrees()
  let given: UserConfig
  let project: Project
  let environments: DevEnvironment[] = []
  let liveServer: LiveServer | undefined
  let editorFolder: TreeFolder | undefined

  async function moduleOf(context: Rollup.PluginContext, id: string, path: string): Promise<string> {
    if (!(await project.check(path)).isComplete) await awaitImports(context, id, (each) => imported.has(each))
    const isProgram = id.startsWith(PROGRAM_ID)
    const checked = await (isProgram ? project.checkProgram(path) : project.check(path))
    const live = context.environment.name === 'client' ? liveServer : undefined
    if (live) live.serve(id, checked, isProgram)
    else {
      const files = [...checked.treeFiles, ...checked.nodeFiles]
      plainTrees.note(id, files)
      for (const file of files) context.addWatchFile(file)
      for (const line of checked.warnings.map((warning) => project.describe(warning))) {
        if (!warned.has(line)) context.warn(line)
        warned.add(line)
      }
    }
    if (checked.errors.length > 0) {
      const fault = faultOf(checked.errors, project)
      return live ? faultyModule(project.nameOf(path), fault.message) : context.error(fault)
    }
    if (isProgram) {
      const documents = [checked.document!, ...checked.subtrees]
      const program = programSource(documents, checked.nodes ?? {}, (file) => project.nameOf(file))
      return live ? liveProgramModule(program, project.textsOf(checked)) : plainProgramModule(program)
    }
    const document = parseTree(checked.text!)
    const fields = options.precompile ? precompiledFields(document, checked) : undefined
    return live ? liveModule(project.nameOf(path), checked.text!, fields) : plainModule(document, fields)
  }

  return {
    name: 'hordetree',
    enforce: 'pre',

    config: {
      // After the other plugins, whose aliases and the like the node module needs too.
      order: 'post',
      handler(config, { command }) {
        given = config
        if (command === 'serve') return { optimizeDeps: { include: entriesToBundle(config) } }
        const worker = { plugins: () => [treePlugin(options, project)] }
        return { define: { 'globalThis.__hordetreeOnWorld': 'undefined' }, worker }
      },
    },

    configResolved(resolved) {
      project = pageProject ?? new Project({ given, resolved }, options)
    },

    configureServer(server) {
      environments = Object.values(server.environments)
      editorFolder = options.editor === false ? undefined : serveEditor(server, project)
      const editorPath = editorFolder && server.config.base + EDITOR_PATH
      liveServer = server.config.server.hmr === false ? undefined : new LiveServer(server, project, editorPath)
    },

    watchChange(path) {
      if (!project.noteChange(normalizePath(path))) return
      warned.clear()
      for (const { moduleGraph } of environments)
        for (const module of plainTrees.madeFrom(normalizePath(path), moduleGraph)) moduleGraph.invalidateModule(module)
      liveServer?.invalidateModules()
      liveServer?.checkSoon({ isEditorSave: editorFolder?.isAsSaved(path) })
    },

    hotUpdate: {
      order: 'post',
      async handler(update) {
        const { name, moduleGraph } = this.environment
        if (name !== 'client') return [...update.modules, ...plainTrees.madeFrom(update.file, moduleGraph)]
        if (!(await liveServer?.isPartOfSave(update))) return undefined
        return update.modules.filter(({ file }) => file === update.file)
      },
    },

    resolveId: {
      filter: { id: [TREE_FILE, PROGRAM_IMPORT, /\.tree$/, /^\0hordetree/] },
      async handler(source, importer, resolveOptions) {
        if (source === LIVE_TREES_ID || imported.has(source)) return source
        // Vite names the page as the importer of a plain request.
        if (!importer || importer.endsWith('.html')) return undefined
        const isProgram = PROGRAM_IMPORT.test(source)
        const file = isProgram ? source.slice(0, -PROGRAM_QUERY.length) : source
        const resolved = await this.resolve(file, importer, resolveOptions)
        if (!resolved || resolved.external || !TREE_FILE.test(resolved.id)) return isProgram ? undefined : resolved
        const path = normalizePath(resolved.id)
        // A build keeps the file's own id, which its manifest and its source maps name.
        const documentId = this.environment.mode === 'dev' ? idOf(resolved.id) : resolved.id
        const id = isProgram ? `${PROGRAM_ID}${project.nameOf(path)}.js` : documentId
        imported.set(id, path)
        if (project.noteImport(path)) liveServer?.checkSoon()
        return id
      },
    },

    load: {
      filter: { id: [/^\0hordetree/, TREE_FILE] },
      handler(id) {
        if (id === LIVE_TREES_ID) return liveTreesModule(options, this.environment.config.base + EDITOR_PATH)
        if (!imported.has(id)) return undefined
        // Vite's JSON plugin cannot be kept from a file's own id, so it gets a blank, and the module comes after it.
        return TREE_FILE.test(id) ? 'null' : moduleOf(this, id, imported.get(id)!)
      },
    },

    transform: {
      order: 'post',
      filter: { id: TREE_FILE },
      async handler(_blank, id) {
        if (!imported.has(id)) return undefined
        return { code: await moduleOf(this, id, imported.get(id)!), moduleType: 'js', map: { mappings: '' } }
      },
    },
  }
}
