import { expect, test } from 'vitest'
import { importChecked, recordingsOf, runImported, testRecordedTraces } from '../../support/imports.ts'
import { BACKENDS } from '../../support/trees.ts'

testRecordedTraces('btcpp')

/** Where the recording shows a fault or a timer thread: the tag that is warned of, the warning, and our own trace. */
const DEPARTURES = {
  ifThenTwo: [
    'IfThenElse',
    'asked afresh',
    ['failure: start Ask, tick Ask, stop Ask', 'success: start Ask, tick Ask, stop Ask, start Do, tick Do, stop Do'],
  ],
  preconditionHalt: ['Precondition', 'on every entry', ['running: start A, tick A', 'failure: halt A', 'failure: ']],
  timeout: [
    'Timeout',
    "simulation's time",
    [
      'running: start A, tick A',
      'running: tick A',
      'running: tick A',
      'failure: tick A, halt A',
      'running: start A, tick A',
    ],
  ],
  delay: [
    'Delay',
    "simulation's time",
    ['running: ', 'running: ', 'running: ', 'running: start A, tick A', 'success: tick A, stop A'],
  ],
  delay0: ['Delay', "simulation's time", ['success: start A, tick A, stop A', 'success: start A, tick A, stop A']],
}
const edges = recordingsOf('btcpp-edges')

test.each(edges.filter(({ name }) => !(name in DEPARTURES)))('reproduces $name', ({ text, script, trace }) => {
  const imported = importChecked(text)
  for (const backend of BACKENDS) expect(runImported(imported, script, { backend })).toEqual(trace)
})

test.each(edges.filter(({ name }) => name in DEPARTURES))(
  'departs from $name, and says so at the node',
  ({ name, text, script }) => {
    const [tag, warning, ticks] = DEPARTURES[name]
    const imported = importChecked(text)
    expect(imported.warnings).toMatchObject([
      { column: text.indexOf(`<${tag}`) + 1, message: expect.stringContaining(warning) },
    ])
    expect(runImported(imported, script).map(({ status, events }) => `${status}: ${events.join(', ')}`)).toEqual(ticks)
  },
)
