import type { ViteDevServer } from 'vite'

/** Vite watches only its root, and what the game imports. Returns a function that adds any other paths, each once. */
export function watchBeyondRoot({ config, watcher }: ViteDevServer): (paths: readonly string[]) => void {
  const watched = new Set<string>()
  return (paths) => {
    for (const path of paths) {
      if (!watched.has(path) && !`${path}/`.startsWith(`${config.root}/`)) watcher.add(path)
      watched.add(path)
    }
  }
}
