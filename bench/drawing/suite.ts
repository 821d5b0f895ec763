import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Browser } from 'playwright-core'
import type { Rolldown } from 'vite'
import { ISOLATION_HEADERS } from '../../src/cli/isolation-headers.ts'
import { median } from '../statistics.ts'
import type { Report, Suite } from '../suite.ts'

/** Milliseconds of JavaScript. */
export type Frame = Record<'simulation' | 'views' | 'pixi' | 'panel', number>

export type Play = (plan: { enemies: number; unseenFrames: number; drawnFrames: number }) => Promise<Frame[]>

declare const bundle: { play: Play }

/** From dist/, which does not hold the demo. */
const source = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url))

/** These compile the shaders and the drawing's code. */
const WARM_UP_FRAMES = 8

async function playIn(browser: Browser, plan: Parameters<Play>[0]): Promise<Frame[]> {
  const { build } = await import('vite')
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { tsconfigPaths: true },
    build: {
      write: false,
      minify: false,
      lib: { entry: source('bench/drawing/page.ts'), name: 'bundle', formats: ['iife'] },
    },
  })) as Rolldown.RolldownOutput[]
  const page = await browser.newPage()
  // The demo's page, for its panel, without its script. Isolation gives it a fine clock.
  const body = readFileSync(source('src/demo/index.html'))
  await page.route('**', (route) =>
    route.request().isNavigationRequest()
      ? route.fulfill({ contentType: 'text/html', headers: ISOLATION_HEADERS, body })
      : route.abort(),
  )
  await page.goto('http://localhost/')
  await page.addScriptTag({ content: output[0].code })
  return page.evaluate((each) => bundle.play(each), plan)
}

/** One round, since WebGL in software takes long over each frame. Both sides are timed in the same frames. */
export const drawing: Suite = async ({ smoke }): Promise<Report> => {
  const { hasBrowser, launchBrowser } = await import('../../test/support/browser.ts')
  if (!hasBrowser) return { table: { 'Not run': { Reason: 'No Chromium was found.' } }, targets: [] }
  const [enemies, unseenFrames, timedFrames] = smoke ? [200, 1, 3] : [100_000, 180, 15]
  const browser = await launchBrowser()
  const plan = { enemies, unseenFrames, drawnFrames: WARM_UP_FRAMES + timedFrames }
  const all = await playIn(browser, plan).finally(() => browser.close())
  const row = (msOf: (frame: Frame) => number) => ({ 'ms a frame': median(all.slice(WARM_UP_FRAMES).map(msOf)) })
  const simulating = row((frame) => frame.simulation)
  const drawingAll = row(({ views, pixi, panel }) => views + pixi + panel)
  return {
    table: {
      Simulating: simulating,
      'Drawing, all of its JavaScript': drawingAll,
      "Of that, the demo's views and the render systems": row((frame) => frame.views),
      "Of that, Pixi's render": row((frame) => frame.pixi),
      "Of that, the demo's panel": row((frame) => frame.panel),
    },
    targets: [
      {
        name: `Drawing's JavaScript against the simulation's, ${enemies.toLocaleString('en')} enemies on screen`,
        figure: (100 * drawingAll['ms a frame']) / simulating['ms a frame'],
        unit: '%',
        atMost: 100,
      },
    ],
    details: all,
  }
}
