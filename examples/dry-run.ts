import assert from 'node:assert/strict'
import { dryRun } from 'hordetree/testing'
import sentry from './sentry.tree.json' with { type: 'json' }

const trace = dryRun(sentry, { dt: 1, ticks: 3, actions: { moveTo: 'RRS' }, set: { 2: { alarm: true } } })

assert.deepEqual(trace, [
  { status: 'running', events: [] },
  { status: 'running', events: ['start moveTo', 'tick moveTo'] },
  { status: 'success', events: ['tick moveTo', 'stop moveTo'] },
])
