import { parseArgs } from 'node:util'
import { FRAME_SECONDS } from '../../../src/game/game.ts'
import { createRoom } from './room.ts'
import { buildPage, serve } from './serve.ts'

const PAGE_FOLDER = 'dist/multiplayer'
const STEP_MS = 1000 * FRAME_SECONDS
/** After a longer stall the game goes on from where it was, rather than racing to catch up. */
const MOST_LAG_MS = 100

async function start(): Promise<void> {
  const { port } = parseArgs({ options: { port: { type: 'string', default: '5180' } } }).values
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new Error(`--port must be a whole number from 0 to 65535, not ${JSON.stringify(port)}.`)
  await buildPage(PAGE_FOLDER)
  const room = await createRoom()
  const { url } = await serve(room, PAGE_FOLDER, Number(port))
  console.log(`Open ${url} in one window or several. Ctrl+C stops the server.`)

  let due = performance.now()
  setInterval(() => {
    const now = performance.now()
    for (due = Math.max(due, now - MOST_LAG_MS); due <= now; due += STEP_MS) room.step()
  }, STEP_MS)
}

await start().catch((error: Error) => {
  console.error(`${error.message}\n\nUsage: npm run multiplayer -- [--port N]`)
  process.exit(1)
})
