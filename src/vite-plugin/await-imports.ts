import type { Rollup } from 'vite'

/** Resolves once the imports of all the game's modules are known. It waits for no tree, as that may be waiting here. */
export async function awaitImports(
  context: Rollup.PluginContext,
  id: string,
  isTree: (id: string) => boolean,
): Promise<void> {
  const { environment } = context
  if (environment.mode === 'dev') return environment.waitForRequestsIdle(id)
  const seen = new Set<string>()
  async function visit(each: string): Promise<void> {
    if (seen.has(each) || isTree(each)) return
    seen.add(each)
    // What cannot be loaded is external, or else the build reports it.
    const module = await context.load({ id: each, resolveDependencies: true }).catch(() => undefined)
    if (module) await Promise.all([...module.importedIds, ...module.dynamicallyImportedIds].map(visit))
  }
  await Promise.all(Array.from(context.getModuleIds(), visit))
}
