import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { query } from 'bitecs'
import { getActivePath, readBlackboard, reloadTree } from 'hordetree'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { createRoom } from '../../examples/multiplayer/server/room.ts'
import { buildPage, serve } from '../../examples/multiplayer/server/serve.ts'
import enemy from '../../trees/enemy.tree.json'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT, runBuilt } from '../support/commands.ts'

const MAIN = 'examples/multiplayer/server/main.js'
const folder = mkdtempSync(join(tmpdir(), 'hordetree-'))
beforeAll(() => buildPage(folder))
afterAll(() => rmSync(folder, { recursive: true }))

async function start(port = 0) {
  const room = await createRoom()
  const server = await serve(room, folder, port)
  onTestFinished(server.close)
  return { ...server, room }
}

const socketTo = (url, origin) => new WebSocket(`${url.replace('http', 'ws')}socket`, { origin })

/** The panel's rows, as the server would fill them. */
function rowsOn({ game: { world, arena } }) {
  const { x, z } = world.Position
  return Array.from(query(world, [world.Enemy]))
    .filter((eid) => Math.hypot(x[eid] - arena.size / 2, z[eid] - arena.size / 2) <= 20)
    .sort((a, b) => a - b)
    .map((eid) => {
      const { health } = readBlackboard(world, eid)
      const path = getActivePath(world, eid).map(({ id }) => id)
      return [String(eid), path.join(' › '), health === undefined ? '' : String(Math.ceil(health))]
    })
}

test.skipIf(!hasBrowser)('in Chromium, clients join late, reconnect and agree', { timeout: 180_000 }, async () => {
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  let server = await start()
  const errors = []
  const poll = (read) => expect.poll(read, { timeout: 60_000 })
  async function join() {
    const page = await browser.newPage({ viewport: { width: 800, height: 480 } })
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(server.url)
    return page
  }
  const rowsIn = (page) =>
    page.$$eval('#enemies tr', (rows) =>
      rows.map(({ cells, title }) => [cells[0].textContent, title, cells[3].textContent]),
    )
  async function expectAgreement(...pages) {
    const rows = rowsOn(server.room)
    expect(rows.length).toBeGreaterThan(10)
    for (const page of pages) await poll(() => rowsIn(page)).toEqual(rows)
  }
  function play(seconds) {
    const before = rowsOn(server.room)
    for (let step = 0; step < seconds * 60; step++) server.room.step()
    expect(rowsOn(server.room)).not.toEqual(before)
  }

  const first = await join()
  await expectAgreement(first)
  for (let round = 0; round < 3; round++) {
    play(2)
    await expectAgreement(first)
  }
  const second = await join()
  await expectAgreement(second)
  play(1)
  await expectAgreement(first, second)

  // The click and the wait are one call, since the page is soon connected again.
  await second.evaluate(async () => {
    document.getElementById('drop').click()
    while (document.body.classList.contains('live')) await new Promise((resolve) => setTimeout(resolve, 5))
  })
  play(1)
  await expectAgreement(first, second)
  play(1)
  await expectAgreement(first, second)

  await server.close()
  await poll(() => second.textContent('#status')).toBe('Reconnecting…')
  server = await start(Number(new URL(server.url).port))
  play(1)
  await expectAgreement(first, second)

  await first.click('canvas', { position: { x: 450, y: 470 } })
  await poll(async () => (play(0.5), (await rowsIn(first)).length)).toBeLessThan(rowsOn(server.room).length / 2)
  await expectAgreement(second)

  reloadTree(server.room.game.world, {
    ...enemy,
    blackboard: { ...enemy.blackboard, rage: { type: 'f32', sync: true } },
  })
  play(1)
  await poll(() => second.textContent('#status')).toBe('The server has changed. Reload the page.')
  expect(errors).toEqual([])
})

test("the socket refuses other sites' pages, and drops a client that sends nonsense", async () => {
  const { url, room } = await start()
  for (const origin of ['http://127.0.0.1:1', 'null', undefined])
    await expect(once(socketTo(url, origin), 'open')).rejects.toThrow('403')
  const codes = []
  for (const nonsense of ['{', 'null', '{"x":"1","z":2}', 'long'.repeat(100)]) {
    const socket = socketTo(url, new URL(url).origin)
    await once(socket, 'open')
    socket.send(nonsense)
    codes.push((await once(socket, 'close'))[0])
    room.step()
  }
  expect(codes).toEqual([1008, 1008, 1008, 1009])
})

test('the command prints a loopback URL, and runs the game there', async () => {
  const child = spawn(process.execPath, [`dist/${MAIN}`, '--port', '0'], { cwd: ROOT })
  onTestFinished(() => child.kill())
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(child.stdout, 'data')))
  expect(await (await fetch(url)).text()).toContain('<title>hordetree multiplayer')
  const frames = new Set()
  socketTo(url, new URL(url).origin)
    .on('message', (data: Buffer) => frames.add(data.toString('hex')))
    .on('error', () => {})
  await expect.poll(() => frames.size, { timeout: 20_000 }).toBeGreaterThan(5)
  expect(runBuilt(MAIN, ['--port', 'http'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--port must'),
  })
})
