import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { socketWire } from '../../src/debug/link/socket-wire.ts'
import { GameLine } from '../../src/editor/debugger/link/game-line.ts'
import { ROOT } from './commands.ts'

/** A folder for one test, in which it runs Node. It has a temporary folder of its own, so no other game is found. */
export function projectWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hordetree-attach-')))
  const path = (name) => join(folder, name)
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), text)
  }
  for (const [name, text] of Object.entries(files)) write(name, text)
  mkdirSync(path('.tmp'))
  const running = []
  onTestFinished(async () => {
    await Promise.all(running.map(({ stop }) => stop()))
    rmSync(folder, { recursive: true })
  })

  /** Resolves once it has printed a line. */
  async function node(args, cwd = folder) {
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, TMPDIR: path('.tmp') } })
    const closed = once(child, 'close')
    let errors = ''
    child.stderr.on('data', (chunk) => (errors += chunk))
    const started = { child, closed, errors: () => errors, stop: (signal = 'SIGKILL') => (child.kill(signal), closed) }
    running.push(started)
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed])
    if (typeof line !== 'string') throw new Error(`It printed nothing, and ended with ${line}. ${errors}`)
    return { ...started, line }
  }

  async function edit(args, port = 0) {
    const command = await node([`${ROOT}dist/src/cli/main.js`, 'edit', ...args, '--json', '--port', String(port)])
    const { url } = JSON.parse(command.line)
    const { origin, search } = new URL(url)
    const get = async (route) => (await fetch(`${origin}/api/${route}${search}`)).json()
    return { ...command, url, get, content: async () => (await get('workspace')).content }
  }

  return { path, write, node, edit }
}

/** An editor's line over a socket, once it is ready. */
export function lineOver(socket) {
  onTestFinished(() => socket.terminate())
  return new Promise((resolve, reject) => {
    const line = new GameLine(socketWire(socket), (event) =>
      event === 'ready' ? resolve(line) : reject(new Error(event)),
    )
  })
}

/** The status with which a request for a WebSocket is answered. */
export function statusOf(url, headers = {}) {
  const socket = new WebSocket(url, { headers }).on('error', () => {})
  return new Promise((resolve) => {
    socket.on('open', () => resolve(101)).on('unexpected-response', (_, { statusCode }) => resolve(statusCode))
  }).finally(() => socket.terminate())
}
