import { hordetree } from 'hordetree/vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { say, treeText, uses, viteProject } from '../support/vite-project.ts'

test('a fault fails the build, with its place and its line', () => {
  const { status, output } = viteProject({}, { 'trees/boss.tree.json': treeText('boss', [uses('tant')]) }).build()
  expect(status).toBe(1)
  expect(output).toMatch(/trees\/boss.tree.json:3:\d+: error: node "use": No tree is named "tant"/)
  expect(output).toContain(`3 |     ${JSON.stringify(uses('tant'))}`)
})

test('so does a node module that needs a page', () => {
  const { status, output } = viteProject({}, { 'src/word.ts': 'export const WORD = window.word' }).build()
  expect(status).toBe(1)
  expect(output).toContain('src/nodes.ts: error: The nodes cannot be loaded: window is not defined')
})

test('a build prints each warning once, takes the nearest subtree, and holds nothing of hot reload', () => {
  const project = viteProject(
    {},
    {
      'parts/taunt.tree.json': treeText('taunt', [say('ha'), { id: 'stray', type: 'succeed' }]),
      'old/copy/taunt.tree.json': treeText('taunt', [say('ha', 'gone')]),
      'old/broken.tree.json': '{',
    },
  )
  const { status, output } = project.build()
  expect(status).toBe(0)
  expect(output.match(/parts\/taunt.tree.json:4:\d+: warning: node "stray"/g)).toHaveLength(1)
  expect(project.bundle()).toContain('stray')
  expect(project.bundle()).not.toMatch(/__hordetree|hordetree:|hordetree-dock|BroadcastChannel|a last comment|A reload/)
  // The engine has one, for trees that it has let go of. The code that follows worlds in development has others.
  expect(project.bundle().match(/WeakRef/g)).toHaveLength(1)
})

test('a subtree may be in a file of version 0, and a hidden copy does not rival it', () => {
  const allNodeDataList = [{ guid: 'rest', nodeType: 'Sequence' }]
  const taunt = JSON.stringify({ treeName: 'taunt', rootNodeGuid: 'rest', allNodeDataList })
  const { status, output } = viteProject(
    {},
    { 'parts/taunt.tree.json': taunt, 'parts/.#taunt.tree.json': taunt },
  ).build()
  expect(output).not.toContain('error')
  expect(status).toBe(0)
})

test('wrong options are refused by name', () => {
  expect(() => hordetree({ node: 'nodes.ts' })).toThrow('no option "node". Did you mean "nodes"?')
  expect(() => hordetree({ nodes: {} })).toThrow(`"nodes" must be the path of the game's node module`)
})

describe.skipIf(!hasBrowser)('a build under a strict Content Security Policy', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function open(project) {
    expect(project.build()).toMatchObject({ status: 0 })
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    await page.addInitScript(() => {
      globalThis.violations = []
      addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI))
    })
    await page.goto(await project.preview({ 'Content-Security-Policy': "script-src 'self'" }))
    return page
  }

  const stateOf = (page) =>
    page.evaluate(async () => {
      await new Promise((resolve) => setTimeout(resolve, 100))
      return { backends: Object.values(game.trees).map(({ backend }) => backend), said: game.tick(), violations }
    })

  test('interprets by default', async () => {
    const { backends, said, violations } = await stateOf(await open(viteProject()))
    expect([backends, said, violations[0]]).toEqual([['interpreter', 'interpreter'], ['grr', 'ha'], 'eval'])
  })

  test('runs precompiled code with no violation, never stale code, and keeps text as data', async () => {
    const word = '</script><!-- ${alert(1)} `"\\ */ \u2028 import.meta.env.MODE'
    const grunt = treeText('grunt', [{ ...say(word), id: word }]).replace('{', '{"__proto__":{"polluted":true},')
    const project = viteProject({ precompile: true }, { 'trees/grunt.tree.json': grunt })
    const page = await open(project)
    expect(project.bundle()).not.toContain('</script')

    const outcome = await page.evaluate(() => {
      const { grunt, boss } = game.documents()
      const [talk] = game.subtrees[0].nodes
      const first = [
        { id: 'both', type: 'sequence', children: ['pause', 'talk'] },
        { id: 'pause', type: 'wait', params: { seconds: 1 } },
      ]
      const other = game.compile(boss, { subtrees: [{ ...game.subtrees[0], root: 'both', nodes: [...first, talk] }] })
      const run = game.start(other)
      return {
        stale: [other.backend, other.warnings[0].message, run.tick(), run.tick()],
        proto: [grunt.polluted, Object.hasOwn(grunt, '__proto__')],
      }
    })
    expect(outcome).toEqual({
      stale: ['interpreter', expect.stringContaining('built with other nodes or subtrees'), '', 'ha'],
      proto: [undefined, true],
    })
    expect(await stateOf(page)).toEqual({ backends: ['generated', 'generated'], said: [word, 'ha'], violations: [] })
  })
})
