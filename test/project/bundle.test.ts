import { spawnSync } from 'node:child_process'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { example } from '../package/example.ts'
import { compile, RESOLUTIONS } from '../package/type-check.ts'
import { viteProject } from '../support/vite-project.ts'

/** For the README's wolf as a program, minified and gzipped, without bitECS. */
const MOST_BYTES = 33_500

const [, leaves, document, game] = /^(const Gap[^]*?)\/\/ Usually.*\nconst wolf = ([^]*?\n\})\n([^]*)/m.exec(
  example.source,
)

const WOLF = {
  'src/nodes.ts': `import { action, RUNNING, SUCCESS } from 'hordetree'\n${leaves}\nexport { Gap }\nexport const nodes = { chase, bite }`,
  'trees/wolf.tree.json': document.replace(/(\w+):/g, '"$1":').replaceAll("'", '"'),
  'src/main.ts': `
    import { addEntity, createWorld } from 'bitecs'
    import { addBehavior, createBehaviorSystem, linkTree } from 'hordetree'
    import wolf from '../trees/wolf.tree.json?program'
    import { Gap, nodes } from './nodes'
    ${game.replace(/compileTree\(wolf, .*\}\)\)/, 'linkTree(wolf, { nodes }))')}`,
}

async function bundleOf(files) {
  const { path } = viteProject({}, files)
  const rolldownOptions = { input: path('src/main.ts'), external: ['bitecs'] }
  const { output } = await build({ root: path('.'), logLevel: 'error', build: { write: false, rolldownOptions } })
  const [{ code, modules }] = output
  const kept = Object.keys(modules).filter((id) => modules[id].renderedLength > 0)
  return { code, layers: [...new Set(kept.flatMap((id) => /\/engine\/(\w+)\//.exec(id)?.[1] ?? []))].sort() }
}

test("the README's wolf as a program is small, and evaluates nothing", async () => {
  const { code, layers } = await bundleOf(WOLF)
  expect(layers).toEqual(['base', 'program', 'runtime'])
  expect(code).not.toMatch(/\beval\b|\bFunction\(/)
  expect(gzipSync(code).length).toBeLessThan(MOST_BYTES)
})

test.each([
  ['saves and rollback', 'saveBehaviors, loadBehaviors, createSnapshot, hashState', []],
  ['replication', 'createBehaviorSender, createBehaviorReceiver', ['format']],
])('%s bring in no compiler', async (_, names, further) => {
  const main = `${WOLF['src/main.ts']}\nimport { ${names} } from 'hordetree'\nconsole.log(${names})`
  const { layers } = await bundleOf({ ...WOLF, 'src/main.ts': main })
  expect(layers).toEqual(['base', 'program', 'runtime', 'state', ...further].sort())
})

test.each(Object.keys(RESOLUTIONS))('the import has a type under %s, with no setting', (resolution) => {
  const { path, write } = viteProject()
  const node = (...args) => spawnSync(process.execPath, args, { cwd: path('.'), encoding: 'utf8' })
  write(
    'typed.ts',
    `import { linkTree } from 'hordetree/core'
    import grunt from './trees/grunt.tree.json?program'
    linkTree(grunt)
    // @ts-expect-error
    grunt.name.toFixed()`,
  )
  expect(compile({ write, node }, ['typed.ts'], resolution, { lib: ['es2022', 'dom'] })).toMatchObject({
    status: 0,
    stdout: '',
  })
})
