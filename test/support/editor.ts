import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { stringifyTree } from 'hordetree'
import { onTestFinished } from 'vitest'
import { ROOT } from './commands.ts'

export const GAME_NODES = `${ROOT}dist/src/game/nodes.js`

export const gameTrees = () =>
  Object.fromEntries(
    readdirSync(`${ROOT}trees`)
      .filter((name) => name.endsWith('.tree.json'))
      .map((name) => [name, readFileSync(`${ROOT}trees/${name}`, 'utf8')]),
  )

async function runEdit(args, cwd) {
  const child = spawn(process.execPath, [`${ROOT}dist/src/cli/main.js`, 'edit', '--json', ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed])
  const { url } = JSON.parse(line)
  if (!url) throw new Error(`hordetree edit did not start: ${line}`)
  return { url, stop: () => (child.kill(), closed) }
}

/**
 * Runs the compiled `hordetree edit` in a new folder with these files: texts, bytes or documents, by path. `target` and
 * `nodes` count from that folder. The caller must `close` it.
 */
export async function startEditor(files = {}, { target = '.', nodes, port = ['--port', '0'] } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hordetree-edit-')))
  const path = (name) => join(folder, name)
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), content.nodes ? stringifyTree(content) : content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)
  const args = [target, ...(nodes ? ['--nodes', nodes] : [])]
  let server = await runEdit([...args, ...port], folder)
  const { url } = server

  return {
    url,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    stop: () => server.stop(),
    /** After `stop`, on the same port. */
    restart: async () => void (server = await runEdit([...args, '--port', new URL(url).port], folder)),
    async close() {
      await server.stop()
      rmSync(folder, { recursive: true })
    },
  }
}

/** A page of a laptop's size, for one test. `errors` gathers what it throws or logs as an error. */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } })
  onTestFinished(() => page.close())
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await page.goto(url)
  return { page, errors }
}

/** `startEditor` and `openPage` for one test. */
export async function openEditor(browser, files, options) {
  const editor = await startEditor(files, options)
  onTestFinished(() => editor.close())
  return { ...editor, ...(await openPage(browser, editor.url)) }
}
