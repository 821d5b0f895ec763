import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { median } from '../statistics.ts'
import type { Report, Settings, Suite } from '../suite.ts'
import { dragRoot, ROOT_ID, treeWith, type Costs } from './drag.ts'

interface Scene {
  nodes: number
  isZoomedOut: boolean
}

/** The most boxes that the editor moves in full detail. */
const SMALL: Scene = { nodes: 32, isZoomedOut: false }

const built = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url))

const notRun = (Reason: string): Report => ({ table: { 'Not run': { Reason } }, targets: [] })

const nameOf = ({ nodes, isZoomedOut }: Scene): string =>
  `${nodes.toLocaleString('en')} nodes${isZoomedOut ? ', zoomed out' : ''}`

/** Gives each scene's costs in each round. */
async function takeTurns(
  browser: Browser,
  url: string,
  scenes: Scene[],
  { rounds, smoke }: Settings,
): Promise<Costs[][]> {
  const pages: Page[] = []
  for (const { nodes } of scenes) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } })
    await page.goto(`${url}#file=${nodes}.tree.json`)
    await page.locator(`.box[data-node="${ROOT_ID}"]`).click()
    pages.push(page)
  }
  const costs = scenes.map((): Costs[] => [])
  for (let round = smoke ? 0 : -1; round < rounds; round++) {
    for (const [index, page] of pages.entries()) {
      if (scenes[index].isZoomedOut) {
        await page.keyboard.press('f')
        await page.locator('.canvas[data-far="true"]').waitFor()
      }
      const measured = await dragRoot(page, smoke ? 3 : 20)
      if (round >= 0) costs[index].push(measured)
    }
  }
  return costs
}

/** Runs `hordetree edit` on a folder with the scenes' trees, for as long as `work` takes. */
async function withEditor<Result>(scenes: Scene[], work: (url: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'hordetree-dragging-'))
  for (const { nodes } of scenes) writeFileSync(join(folder, `${nodes}.tree.json`), JSON.stringify(treeWith(nodes)))
  const server = spawn(process.execPath, [built('src/cli/main.js'), 'edit', folder, '--json', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(server, 'close')
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), closed])
    const { url } = JSON.parse(String(line)) as { url?: string }
    if (!url) throw new Error(`hordetree edit did not start: ${line}`)
    return await work(url)
  } finally {
    server.kill()
    await closed
    rmSync(folder, { recursive: true })
  }
}

export const dragging: Suite = async (settings): Promise<Report> => {
  const { hasBrowser, launchBrowser } = await import('../../test/support/browser.ts')
  if (!hasBrowser) return notRun('No Chromium was found.')
  if (!existsSync(built('editor'))) return notRun('The editor is not built. Run "npm run build:editor".')
  const large = settings.smoke
    ? [{ nodes: 80, isZoomedOut: true }]
    : [500, 5000].flatMap((nodes) => [false, true].map((isZoomedOut) => ({ nodes, isZoomedOut })))
  const scenes = [SMALL, ...large]
  const costs = await withEditor(scenes, async (url) => {
    const browser = await launchBrowser()
    return takeTurns(browser, url, scenes, settings).finally(() => browser.close())
  })
  const rows = costs.map((rounds) => ({
    'ms a frame': median(rounds.map(({ frame }) => frame)),
    'ms to pick up': median(rounds.map(({ lift }) => lift)),
    'ms to drop': median(rounds.map(({ drop }) => drop)),
  }))
  return {
    table: Object.fromEntries(scenes.map((scene, index) => [nameOf(scene), rows[index]])),
    targets: large.map((scene, index) => ({
      name: `A frame with ${nameOf(scene)}, against one with ${nameOf(SMALL)}`,
      figure: (100 * rows[index + 1]['ms a frame']) / rows[0]['ms a frame'],
      unit: '%',
      atMost: 150,
    })),
  }
}
