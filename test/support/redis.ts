import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, onTestFinished } from 'vitest'
import { folderWith } from './commands.ts'
import { isInstalled, REDIS } from './needed-programs.ts'

export const hasRedis = isInstalled(REDIS)

async function freePort() {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

/** An empty Redis on loopback, which lasts for the test. */
export async function startRedis(wantedPort?: number) {
  const port = wantedPort ?? (await freePort())
  const { cwd } = folderWith({})
  const child = spawn(REDIS.path, ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], { cwd })
  const exit = once(child, 'exit')
  const stop = () => (child.kill('SIGKILL'), exit)
  onTestFinished(stop)
  let log = ''
  child.stdout.on('data', (text) => (log += text))
  await expect.poll(() => log).toContain('Ready to accept connections')
  return { url: `redis://127.0.0.1:${port}`, port, stop }
}
