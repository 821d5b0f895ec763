import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { ROOT } from '../support/commands.ts'

export const manifest = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'))

const NOT_COPIED = ['.git', 'node_modules', 'dist', 'site']

// Under Vitest's NODE_ENV, Vite would bundle React's development build.
const env = { ...process.env, NODE_ENV: undefined, NO_COLOR: '1' }

function folderAt(root) {
  const path = (name = '') => join(root, name)
  const withParent = (name) => (mkdirSync(dirname(path(name)), { recursive: true }), path(name))
  function node(...args) {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' })
    return { status, stdout, stderr }
  }
  return {
    path,
    node,
    write: (name, text) => writeFileSync(withParent(name), text),
    copy: (from, name) => cpSync(from, withParent(name), { recursive: true }),
    /** Gives the folder something of this checkout. */
    link: (name) => symlinkSync(ROOT + name, withParent(name), 'junction'),
    /** Through a shell, which is how npm's commands start on Windows. */
    shell(command) {
      const { status, stdout, stderr } = spawnSync(command, { cwd: root, env, encoding: 'utf8', shell: true })
      if (status !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`)
      return stdout
    },
  }
}

/**
 * Packs the project, and installs the tarball in `game`, outside the checkout, with only bitECS. `withPeers` has the
 * optional peers too. What is packed is a copy, `project`, since packing rebuilds `dist` and other tests read that.
 */
export function installPackage() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hordetree-package-')))
  const [project, game, withPeers] = ['project', 'game', 'with-peers'].map((name) => folderAt(join(root, name)))

  for (const name of readdirSync(ROOT)) if (!NOT_COPIED.includes(name)) project.copy(ROOT + name, name)
  project.link('node_modules')
  project.write('dist/src/stale.js', '')
  project.write('site/stale.js', '')
  for (const folder of ['dist', 'node_modules']) project.write(`examples/siege/${folder}/stale.js`, '')
  project.shell('npm pack --pack-destination ..')
  const tarball = `../hordetree-${manifest.version}.tgz`

  game.write('package.json', '{ "type": "module" }')
  game.shell(`npm install --prefer-offline --no-audit --no-fund ${tarball} bitecs`)

  withPeers.copy(game.path(), '')
  for (const name of [...Object.keys(manifest.peerDependenciesMeta), '@types/node'])
    withPeers.link(`node_modules/${name}`)

  return { project, game, withPeers, tarball: game.path(tarball), remove: () => rmSync(root, { recursive: true }) }
}

export const CLI = `node_modules/hordetree/${manifest.bin.hordetree}`

/** Runs a command that serves, until the test ends. Returns its first line. */
export async function serve(folder, ...args) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder.path(), stdio: ['ignore', 'pipe', 'inherit'] })
  const closed = once(child, 'close')
  onTestFinished(() => (child.kill(), closed))
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed])
  return line
}
