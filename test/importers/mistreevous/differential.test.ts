import fc from 'fast-check'
import { action, condition, decorator, FAILURE, RUNNING, service, SUCCESS } from 'hordetree'
import { importTrees } from 'hordetree/import'
import { BehaviourTree, convertMDSLToJSON, State, validateDefinition } from 'mistreevous'
import { expect, test } from 'vitest'
import { importChecked, mainOf, runImported, stubNodes, testRecordedTraces } from '../../support/imports.ts'
import { BACKENDS } from '../../support/trees.ts'
import { faultOf } from './fault-of.ts'
import { ACTIONS, CALLBACKS, CONDITIONS, definitions, EXITS, PROPERTIES, scripts, TICKS } from './random-definitions.ts'

testRecordedTraces('mistreevous')

const STATUS_NAMES = { [State.SUCCEEDED]: 'success', [State.FAILED]: 'failure', [State.RUNNING]: 'running' }
const callText = (name, args) => `${name}${JSON.stringify(args)}`

/** The status and the calls of each step. Conditions are left out, as either engine may ask them any number of times. */
function traceOfMistreevous(text, script) {
  const trace = []
  let calls = []
  const agent = { ...PROPERTIES }
  for (const name of CONDITIONS) agent[name] = () => script.conditions[name][trace.length] === 'S'
  for (const name of [...ACTIONS, ...CALLBACKS, ...EXITS])
    agent[name] = (...args) => {
      calls.push(callText(name, args))
      return { S: State.SUCCEEDED, F: State.FAILED, R: State.RUNNING }[script.actions[name]?.[trace.length]]
    }
  const tree = new BehaviourTree(text, agent, { getDeltaTime: () => 1 })
  while (trace.length < TICKS) {
    calls = []
    tree.step()
    trace.push({ status: STATUS_NAMES[tree.getState()], calls })
  }
  return trace
}

function traceOfImport(imported, script, backend) {
  const calls = Array.from({ length: TICKS }, () => [])
  const nodes = {}
  for (const [name, stub] of Object.entries(stubNodes(imported))) {
    const { params, state } = stub
    const note = (given, { now }, ...first) => {
      const args = Object.keys(params).flatMap((param) => given[param] ?? [])
      calls[now - 1].push(callText(name, [...first, ...args]))
    }
    nodes[name] = {
      condition: () => condition({ params, test: (_w, _e, _p, { now }) => script.conditions[name][now - 1] === 'S' }),
      service: () => service({ params, run: (_w, _e, given, ctx) => note(given, ctx) }),
      action: () =>
        action({
          params,
          tick(_w, _e, given, ctx) {
            note(given, ctx)
            return { S: SUCCESS, F: FAILURE, R: RUNNING }[script.actions[name][ctx.now - 1]]
          },
        }),
      decorator: () =>
        decorator({
          params,
          state,
          tick: stub.run,
          stop: (_w, _e, given, aborted, ctx) => note(given, ctx, { succeeded: ctx.state.succeeded, aborted }),
        }),
    }[stub.kind]()
  }
  const keys = mainOf(imported).blackboard ?? {}
  const set = { 1: Object.fromEntries(Object.entries(PROPERTIES).filter(([name]) => name in keys)) }
  const trace = runImported(imported, { ticks: TICKS, set }, { nodes, backend })
  return trace.map(({ status }, tick) => ({ status, calls: calls[tick] }))
}

test('gives the same statuses, calls, arguments and exit results as Mistreevous', () => {
  // Gives both properties a type, which a dry run needs in order to set them.
  const typed = 'root [Types] { sequence { action [T, 1] action [T, $speed] action [T, $tree] } }'
  fc.assert(
    fc.property(definitions(true), scripts, (text, script) => {
      const imported = importTrees(`${text} ${typed}`)
      // Scripted answers hold for a whole step, so that warning cannot come true.
      expect(imported.warnings.filter(({ message }) => !message.includes('asked once a step'))).toEqual([])
      const expected = traceOfMistreevous(text, script)
      for (const backend of BACKENDS) expect(traceOfImport(imported, script, backend)).toEqual(expected)
    }),
    { seed: 1, numRuns: 120 },
  )
})

test('gives the same trees, stubs and warnings for MDSL and for the JSON that Mistreevous makes of it', () => {
  const essence = ({ warnings, ...rest }) => ({ ...rest, warnings: warnings.map(({ message }) => message).sort() })
  fc.assert(
    fc.property(definitions(false), (text) => {
      const fromJson = importTrees(JSON.stringify(convertMDSLToJSON(text), null, 1))
      expect(essence(importChecked(text))).toEqual(essence(fromJson))
    }),
    { seed: 2, numRuns: 40 },
  )
})

test('accepts each damaged definition that Mistreevous accepts, and answers the others with trees or a message', () => {
  const pieces = ['', '', '', ' ', ',', '{', '}', '[', ')', '"x"', '0', '-1', 'null', '$', 'Near', 'root', 'wait']
  const counts = { accepted: 0, refused: 0 }
  fc.assert(
    fc.property(definitions(false), fc.noBias(fc.nat()), fc.constantFrom(...pieces), (whole, spot, piece) => {
      const tokens = whole.match(/\/\*.*?\*\/|"(?:\\.|[^"])*"|[^\s"[\](){},]+|[^]/g)
      const text = tokens.with(spot % tokens.length, ` ${piece} `).join('')
      const fault = faultOf(text)
      counts[fault ? 'refused' : 'accepted']++
      expect(fault ?? '').toMatch(/^(\d+: |$)/)
      const { succeeded, json } = validateDefinition(text)
      // Mistreevous takes a stray bracket or comma for a name. We call that a slip.
      const isSound = succeeded && !/"(call|ref|id)":"[[\](){},]"/.test(JSON.stringify(json))
      expect(isSound ? fault : undefined).toBeUndefined()
    }),
    { seed: 3, numRuns: 800 },
  )
  expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(100)
})

test.each([
  ['repeat [2] { action [A] }', 'S', 'rrsrr', 'rsrsr', 'one later'],
  ['retry [2] { action [A] }', 'F', 'rrfrr', 'rfrfr', 'one later'],
  ['wait [2000]', 'S', 'rsrsr', 'rrsrr', 'one step sooner'],
])('warns that %s ends in another step', (body, letter, theirs, ours, warning) => {
  const text = `root { ${body} }`
  const script = { actions: { A: letter.repeat(TICKS) } }
  const imported = importTrees(text)
  const initials = (trace) =>
    trace
      .map(({ status }) => status[0])
      .join('')
      .slice(0, 5)
  expect(initials(traceOfMistreevous(text, script))).toBe(theirs)
  expect(initials(traceOfImport(imported, script))).toBe(ours)
  expect(imported.warnings).toMatchObject([{ message: expect.stringContaining(warning) }])
})
