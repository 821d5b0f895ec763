import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { eventually, portOf, startServer } from './multiplayer-servers.ts'

test.skipIf(!hasBrowser)(
  'two pages see each other walk, and keep their players through a reload and a restart',
  async () => {
    await build({ root: `${ROOT}examples/multiplayer/client` })
    const server = await startServer()
    const browser = await launchBrowser()
    onTestFinished(() => browser.close())
    const errors = []
    async function open(search = '') {
      const page = await browser.newPage({ viewport: { width: 800, height: 480 } })
      page.on('pageerror', (error) => errors.push(error.message))
      await page.goto(server.url + search)
      return page
    }
    const playersOn = (page) =>
      page.$$eval('#agents tr', (rows) =>
        rows.map(({ cells }) => cells[1].textContent).filter((who) => who !== 'Ghoul'),
      )
    async function expectBothPlayers() {
      for (const page of pages) {
        await eventually(() => page.textContent('#status')).toBe('Connected')
        await eventually(() => playersOn(page)).toEqual(['You', 'Player'])
      }
    }

    const pages = [await open(), await open()]
    await expectBothPlayers()
    await pages[1].$eval('#agents', (table) => {
      const look = () => (window.sawWalk ||= table.textContent.includes('PlayerWalks'))
      new MutationObserver(look).observe(table, { subtree: true, childList: true })
    })
    await pages[0].click('canvas', { position: { x: 330, y: 240 } })
    await eventually(() => pages[1].evaluate(() => window.sawWalk)).toBe(true)
    await pages[1].reload()
    await expectBothPlayers()

    await server.stop()
    for (const page of pages) await eventually(() => page.textContent('#status')).toBe('Reconnecting…')
    await startServer({ cwd: server.cwd, port: portOf(server.url) })
    await expectBothPlayers()

    const refused = await open('?room=<b>')
    await eventually(() => refused.textContent('#status')).toContain("A room's name is")
    expect([await refused.textContent('#room'), errors]).toEqual(['<b>', []])
  },
)
