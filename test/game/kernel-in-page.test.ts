import { build } from 'vite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ISOLATION_HEADERS } from '../../src/cli/isolation-headers.ts'
import config from '../../vite.config.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { playMelee } from '../support/melee.ts'

const SCENE = { seed: 6, count: 3000, frames: 100 }

describe.skipIf(!hasBrowser)('in a page that Vite has built and minified', () => {
  let browser, script, expected

  beforeAll(async () => {
    const lib = { entry: `${ROOT}test/support/melee.ts`, name: 'bundle', formats: ['iife'] }
    const built = await build({
      configFile: false,
      logLevel: 'error',
      resolve: config.resolve,
      build: { write: false, lib },
    })
    // The page's own script plays, since a policy does not bind what the test evaluates.
    script = `${built[0].output[0].code}
      window.melee = bundle.melee
      window.outcome = bundle.playMelee(JSON.parse(document.title)).catch(({ message }) => message)`
    expected = await playMelee(SCENE)
    browser = await launchBrowser()
  })
  afterAll(() => browser?.close())

  async function play(headers, options, read = () => window.outcome) {
    const page = await browser.newPage()
    let workers = 0
    page.on('worker', () => workers++)
    const body = `<title>${JSON.stringify({ ...SCENE, ...options })}</title><script src="/game.js"></script>`
    await page.route('http://localhost/', (route) => route.fulfill({ contentType: 'text/html', headers, body }))
    await page.route('**/game.js', (route) => route.fulfill({ contentType: 'text/javascript', body: script }))
    await page.goto('http://localhost/')
    const outcome = await page.evaluate(read)
    await page.close()
    return { outcome, workers }
  }

  test("WebAssembly gives Node's hash", async () => {
    expect(await play({})).toEqual({ outcome: expected, workers: 0 })
  })

  test('so do threads', async () => {
    expect(await play(ISOLATION_HEADERS, { threads: 3 })).toEqual({ outcome: expected, workers: 2 })
  })

  test('where a policy forbids WebAssembly, the reference stands in, unless the game insists', async () => {
    const strict = { 'Content-Security-Policy': "script-src 'self'" }
    expect((await play(strict)).outcome).toEqual({ ...expected, kernel: 'reference' })
    expect((await play(strict, { kernel: 'wasm' })).outcome).toMatch(/needs WebAssembly.*unsafe-eval/)
  })

  test('many worlds leave the page memories for other things', async () => {
    const { outcome } = await play({}, { frames: 0, count: 5 }, () => {
      const games = Array.from({ length: 160 }, () => window.melee({ seed: 1, count: 5 }))
      const { byteLength } = new WebAssembly.Memory({ initial: 1 }).buffer
      return [byteLength, ...new Set(games.map(({ world }) => world.navigation.kernel))]
    })
    expect(outcome).toEqual([65_536, 'wasm', 'reference'])
  })

  test('threads without the headers get an error that names them', async () => {
    expect((await play({}, { threads: 2 })).outcome).toMatch(/Cross-Origin-Opener-Policy.*Cross-Origin-Embedder-Policy/)
  })

  test('so does a policy that forbids the workers', async () => {
    const headers = { ...ISOLATION_HEADERS, 'Content-Security-Policy': "worker-src 'none'" }
    expect((await play(headers, { threads: 2 })).outcome).toMatch(/worker-src blob:/)
  })
})
