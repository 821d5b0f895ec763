import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished } from 'vitest'
import { Connection } from '../../examples/multiplayer/client/connection.ts'
import { folderWith, ROOT } from '../support/commands.ts'

export const eventually = (read) => expect.poll(read, { timeout: 60_000 })

/** The example's command, as a process that lasts for the test. */
export function launch({ cwd = folderWith({}).cwd, port = 0, redis = '', args = [] } = {}) {
  const main = `${ROOT}dist/examples/multiplayer/server/main.js`
  const child = spawn(process.execPath, [main, '--port', String(port), ...args], {
    cwd,
    env: { ...process.env, REDIS_URL: redis },
  })
  const server = {
    cwd,
    child,
    url: '',
    log: '',
    status: once(child, 'close').then(([status]) => status),
    stop: (signal = 'SIGTERM') => (child.kill(signal), server.status),
    /** The step and hash of each time that the room was "Saved", "Resumed" or "Began". */
    reports: (verb, room) => Array.from(server.log.matchAll(RegExp(`${verb} "${room}" (.*)`, 'g')), ([, rest]) => rest),
  }
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (server.log += text))
  onTestFinished(() => server.stop('SIGKILL'))
  return server
}

export async function startServer(options?) {
  const server = launch(options)
  await eventually(() => server.log).toContain('Open http')
  server.url = /http:\S+/.exec(server.log)[0]
  return server
}

export const portOf = (url) => Number(new URL(url).port)

/** The page's own connection, and what it has heard. */
export function connect(servers, world, secret = 1) {
  const client = {
    updates: 0,
    losses: [],
    /** Why it gave up. */
    refusal: undefined,
    connection: new Connection(
      servers.map(({ url }) => url),
      { world, secret },
      {
        onUpdate: () => client.updates++,
        onLost: (reason, isFinal) => (isFinal ? (client.refusal = reason) : client.losses.push(reason)),
      },
    ),
    /** The port of the process that runs its room. */
    port: () => client.connection.room && portOf(client.connection.room.connection.url),
    async hearsMore() {
      const { updates } = client
      await eventually(() => client.updates).toBeGreaterThan(updates + 3)
      return client
    },
  }
  onTestFinished(() => client.connection.close())
  return client
}

export const join = (servers, world, secret?) => connect(servers, world, secret).hearsMore()
