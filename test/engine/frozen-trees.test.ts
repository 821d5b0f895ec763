import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { parseTree } from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { BACKENDS, lines } from '../support/trees.ts'

const SCRIPT = { dt: 1, ticks: 5, actions: { Pace: 'S', PlayAnimation: 'R' }, conditions: { IsCalm: 'SF' } }

// These stand for the files that games already have. If a test here fails, mend the code, never the file.
describe.each([
  {
    file: 'version-0.tree.json',
    hash: '1ba34012bb70ce1ad76d5743cadabf0aa8d4bdc196652651c1545c3318a51758',
    trace: [
      'running: start Pace, tick Pace, stop Pace',
      'success: start Pace, tick Pace, stop Pace',
      'running: start PlayAnimation, tick PlayAnimation',
      'running: tick PlayAnimation',
      'success: tick PlayAnimation, halt PlayAnimation',
    ],
  },
  {
    file: 'version-1.tree.json',
    hash: '3cad2b20e9e1aadc8cdb1c92903b90ab66c121b8e518c0ad800cf86b51adcc9b',
    trace: [
      'success: start Pace, tick Pace, stop Pace',
      'running: start PlayAnimation, tick PlayAnimation',
      'success: tick PlayAnimation, halt PlayAnimation',
      'success: start Pace, tick Pace, stop Pace',
      'success: start Pace, tick Pace, stop Pace',
    ],
  },
])('$file', ({ file, hash, trace }) => {
  const bytes = readFileSync(`${ROOT}test/data/frozen/${file}`)

  test('is unchanged', () => {
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(hash)
  })

  test.each(BACKENDS)('runs as it always did (%s)', (backend) => {
    expect(lines(dryRun(parseTree(bytes.toString()), SCRIPT, { backend }))).toEqual(trace)
  })
})
