import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, ROOT } from '../support/commands.ts'

const testsOf = (flag, program) => `
  import { isInstalled, ${program} } from ${JSON.stringify(`${ROOT}test/support/needed-programs.ts`)}
  const ${flag} = isInstalled(${program})
  test('plain', () => {})
  test.skipIf(!${flag})('one', () => {})
  describe.skipIf(!${flag})('group', () => test('two', () => {}))`

/** Runs Vitest on three small files, with only these programs on PATH. */
function runWith(programs, env = {}) {
  const { cwd } = folderWith({
    'page.test.js': testsOf('hasBrowser', 'CHROMIUM'),
    'rooms.test.js': testsOf('hasRedis', 'REDIS'),
    'other.test.js': `test.skip('elsewhere', () => {})`,
  })
  for (const name of programs) writeFileSync(join(cwd, name), '')
  const reporters = ['default', `${ROOT}test/support/skip-reporter.ts`].map((name) => `--reporter=${name}`)
  return spawnSync(process.execPath, [`${ROOT}node_modules/vitest/vitest.mjs`, 'run', '--globals', ...reporters], {
    cwd,
    env: { PATH: cwd, NO_COLOR: '1', ...env },
    encoding: 'utf8',
  })
}

const afterSummary = (stdout) =>
  stdout
    .split(/Duration .*\n/)[1]
    .trim()
    .split('\n')
    .filter(Boolean)

test('a run without the programs passes, and ends with what was skipped and how to run it', () => {
  const { status, stdout } = runWith([])
  expect([status, ...afterSummary(stdout)]).toEqual([
    0,
    'Skipped 1 test as not applicable here:',
    '  other.test.js (1)',
    'Skipped 2 tests for lack of Chromium:',
    '  page.test.js (2)',
    'Skipped 2 tests for lack of Redis:',
    '  rooms.test.js (2)',
    'To run them, do this and then run npm test again:',
    expect.stringContaining('CHROMIUM_PATH'),
    expect.stringContaining('redis-server'),
  ])
})

test('a program that is there is not asked for', () => {
  const lines = afterSummary(runWith(['chromium']).stdout).join('\n')
  expect(lines).toContain('for lack of Redis')
  expect(lines).not.toMatch(/chromium/i)
})

test('in CI a missing program fails the run', () => {
  expect(runWith(['chromium'], { CI: 'true' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Redis was not found.'),
  })
})
