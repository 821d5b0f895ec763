import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { parseTree } from 'hordetree'
import { dryRun } from 'hordetree/testing'

// The prey is near on the second tick only. A chase never ends by itself.
const script = { dt: 0.1, ticks: 3, conditions: { isNear: 'FSF' }, actions: { chase: 'R' } }
const trace = dryRun(parseTree(readFileSync('wolf.tree.json', 'utf8')), script)

assert.deepEqual(
  trace.map((tick) => tick.events),
  [[], ['start chase', 'tick chase'], ['halt chase']],
)
