import { loadBehaviors, saveBehaviors } from 'hordetree'
import type { Game } from '../game/game.ts'
import { byId } from './dom.ts'

const NOTICE_MS = 2500

/** Wires the Save and Load buttons to the browser's cache storage, which holds megabytes and outlasts the page. */
export function offerSaves(game: Game, enemies: number, onLoad: () => void): void {
  const { world, include } = game
  // The arena follows from the count, so each count has a save of its own.
  const address = `saves/${enemies}`
  const commands: Record<string, (cache: Cache) => Promise<string>> = {
    async save(cache) {
      const { frames } = game
      const bytes = saveBehaviors(world, { include })
      await cache.put(address, new Response(bytes))
      return `Saved frame ${frames}: ${Math.round(bytes.length / 1000).toLocaleString('en')} kB.`
    },
    async load(cache) {
      const saved = await cache.match(address)
      if (!saved) return `There is no save with ${enemies} enemies yet.`
      const { dropped } = loadBehaviors(world, await saved.arrayBuffer(), { include })
      onLoad()
      return `Loaded frame ${game.frames}.${dropped.length > 0 ? ` ${dropped.length} actions no longer fit their trees.` : ''}`
    },
  }

  const notice = byId('notice')
  let timer: ReturnType<typeof setTimeout> | undefined
  async function run(command: (typeof commands)[string]): Promise<void> {
    try {
      notice.textContent = await command(await caches.open('hordetree'))
    } catch (error) {
      notice.textContent = String(error)
    }
    clearTimeout(timer)
    timer = setTimeout(() => (notice.textContent = ''), NOTICE_MS)
  }
  for (const [id, command] of Object.entries(commands)) byId(id).addEventListener('click', () => void run(command))
}
