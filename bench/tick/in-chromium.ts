import { fileURLToPath } from 'node:url'
import type { Browser } from 'playwright-core'
import { build, type Rolldown } from 'vite'
import { ISOLATION_HEADERS } from '../../src/cli/isolation-headers.ts'
import type { Venue } from './compete.ts'
import type { Trial } from './trial.ts'

declare const bundle: { Trial: typeof Trial; trial: Trial }

/** A browser context for each entry, which gives it a process of its own. */
export async function inChromium(browser: Browser): Promise<Venue> {
  const entry = fileURLToPath(new URL('trial.js', import.meta.url))
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib: { entry, name: 'bundle', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[]

  return async (given) => {
    const page = await browser.newPage()
    // Without isolation, Chromium's clock is coarser than a tick. The page is never fetched: a route answers for it.
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', headers: ISOLATION_HEADERS, body: '' }))
    await page.goto('http://localhost/')
    await page.addScriptTag({ content: output[0].code })
    return {
      ...(await page.evaluate((each) => (bundle.trial = new bundle.Trial()).prepare(each), given)),
      sample: () => page.evaluate(() => bundle.trial.sample()),
      close: () => page.close(),
    }
  }
}
