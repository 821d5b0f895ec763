import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importChecked, mainOf, runImported, stubNodes, warningsOf } from '../../support/imports.ts'
import { imported, models, shapeOf, typesOf, version3, version4 } from './xml.ts'

test.each([
  ['<Control ID="Fallback"><Action ID="A"/><Condition ID="B"/></Control>', 'selector(A, B)'],
  ['<ReactiveFallback><A/><B/></ReactiveFallback>', 'reactiveSelector{"preempt":"afterTick"}(A, B)'],
  ['<SequenceWithMemory><A/><B/></SequenceWithMemory>', 'memorySequence(A, B)'],
  ['<AsyncSequence><AlwaysSuccess/><AlwaysFailure/></AsyncSequence>', 'sequence(succeed, fail)'],
  ['<ParallelAll><A/><B/></ParallelAll>', 'parallel{"success":"all","failure":"all"}(A, B)'],
  ['<TryCatch><A/><B/><C/></TryCatch>', 'selector(sequence(A, B), forceFailure(C))'],
  ['<IfThenElse><Condition ID="A"/><B/></IfThenElse>', 'sequence(A, B)'],
  ['<WhileDoElse><ScriptCondition code="a"/><B/><C/></WhileDoElse>', 'ifElse{"when":"a"}(B, C)'],
  ['<Switch2 variable="{m}" case_1="1" case_2="7"><A/><B/><C/></Switch2>', 'switch{"key":"m","cases":[1,7]}(A, B, C)'],
  [
    '<Switch2 variable="{m}" case_1="w" case_2="x"><A/><B/><C/></Switch2>',
    'switch{"key":"m","cases":["w","x"]}(A, B, C)',
  ],
  ['<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>', 'repeat(A)'],
  ['<RetryUntilSuccesful num_attempts="1"><A/></RetryUntilSuccesful>', 'retry{"attempts":1}(A)'],
  ['<Timeout msec="0"><A/></Timeout>', 'sequence(A)'],
  ['<Precondition if="a" else="RUNNING"><A/></Precondition>', 'sequence(retry(check{"when":"a"}), A)'],
  ['<BlackboardCheckInt value_A="{n}" value_B="3"><A/></BlackboardCheckInt>', 'guard{"when":"n == 3"}(A)'],
  [
    '<BlackboardCheckString value_A="{n}" value_B="3" return_on_mismatch="SUCCESS"><A/></BlackboardCheckString>',
    `ifElse{"when":"n == '3'"}(A, succeed)`,
  ],
  ['<SetBlackboard output_key="n" value="2.5"/>', 'set{"key":"n","value":"2.5"}'],
  [`<SetBlackboard output_key="s" value="it's"/>`, String.raw`set{"key":"s","value":"'it\\'s'"}`],
  ['<Sequence _collapsed="true" _uid="3"><A/></Sequence>', 'sequence(A)'],
])('%s has an exact counterpart', (xml, shape) => {
  const result = imported(xml)
  expect([shapeOf(result), result.warnings]).toEqual([shape, []])
})

test.each([
  ['<IfThenElse><A/><B/></IfThenElse>', 'sequence(A, B)', 'asked afresh'],
  ['<Timeout msec="1500"><A/></Timeout>', 'timeout{"seconds":1.5}(A)', "simulation's time"],
  ['<Delay delay_msec="20"><A/></Delay>', 'delay{"seconds":0.02}(A)', "simulation's time"],
  ['<SetBlackboard output_key="{s}" value="v"/>', `Script{"code":"{s} := 'v'"}`, 'remove the braces'],
  [
    '<Switch2 variable="{m}" case_1="1" case_2="x"><A/><B/><C/></Switch2>',
    `ifElse{"when":"SameValue(m, '1')"}(A, ifElse{"when":"m == 'x'"}(B, C))`,
    'which is in the stubs',
  ],
  [
    '<Switch2 variable="{m}" case_1="0.5" case_2="{n}"><A/><B/><C/></Switch2>',
    'ifElse{"when":"abs(m - 0.5) <= 1.1920929e-7"}(A, ifElse{"when":"abs(m - n) <= 1.1920929e-7"}(B, C))',
    'All of a value must match',
  ],
  ['<Parallel success_count="{n}"><A/></Parallel>', 'Parallel{"success_count":{"key":"n"}}(A)', 'for you to write'],
  ['<Repeat num_cycles="-1"><A/></Repeat>', 'repeat(A)', 'once a tick'],
  ['<Repeat num_cycles="often"><A/></Repeat>', 'Repeat{"num_cycles":"often"}(A)', 'no whole number'],
  ['<Sleep seconds="2"/>', 'Sleep{"seconds":2}', 'it has no "msec"'],
  ['<Sleep msec="5" loud="1"/>', 'wait{"seconds":0.005}', '"loud" of "Sleep" has no counterpart'],
  ['<inverter><A/></inverter>', 'invert(A)', 'taken for the built-in "Inverter"'],
  ['<Fallback/>', 'selector', 'no children'],
  ['<A _skipif="a"/>', 'A', 'Did you mean "_skipIf"?'],
  ['<UnsetBlackboard key="k"/>', 'set{"key":"k","value":"null"}', 'cannot be removed'],
  ['<LoopInt queue="1;2"><A/></LoopInt>', 'LoopInt{"queue":"1;2"}(A)', 'for you to write'],
  ['<WhileDoElse><A/><B/></WhileDoElse>', 'reactiveSequence(A, B)', 'halts the branch while it runs'],
  [
    '<ReactiveSequence><C/><SequenceStar><A/><B/></SequenceStar></ReactiveSequence>',
    'reactiveSequence(C, memorySequence(A, B))',
    'keeps its place',
  ],
])('%s gets the closest, and a warning', (xml, shape, warning) => {
  const result = imported(`\n${xml}`)
  expect(shapeOf(result)).toBe(shape)
  expect(result.warnings).toMatchObject([{ line: 2, message: expect.stringContaining(warning) }])
})

test.each([
  ['<Inverter><A/><B/></Inverter>', '"Inverter" takes 1 child, and this has 2.'],
  ['<IfThenElse><A/></IfThenElse>', '"IfThenElse" takes 2 or 3 children, and this has 1.'],
  ['<Action/>', '"Action" needs an "ID".'],
  ['<SubTree/>', 'A subtree needs an "ID".'],
])('%s is refused', (xml, message) => {
  expect(() => importTrees(version4(`\n${xml}`), { fileName: 'a.xml' })).toThrow(`a.xml:2:1: error: ${message}`)
})

test.each([
  ['Parallel', '', 'FSS', 'failure', 'A'],
  ['Parallel', 'threshold="1"', 'FSS', 'success', 'AB'],
  ['Parallel', 'success_threshold="2" failure_threshold="-1"', 'SSF', 'success', 'AB'],
  ['Parallel', 'success_threshold="2" failure_threshold="-1"', 'FFS', 'failure', 'AB'],
  ['ParallelAll', 'max_failures="2"', 'SFR', 'running', 'ABC'],
])('a %s with [%s] over %s gives %s after ticking %s', (tag, ports, [A, B, C], status, ticked) => {
  const result = imported(`<${tag} ${ports}><A/><B/><C/></${tag}>`)
  const [first] = runImported(result, { ticks: 1, actions: { A, B, C } })
  const names = first.events.filter((event) => event.startsWith('tick')).map((event) => event.at(-1))
  expect([first.status, names.join(''), result.warnings]).toEqual([status, ticked, []])
})

test.each([
  [2, 'success'],
  [-1, 'running'],
])('a count of %i in a key gives %s on the second tick', (n, status) => {
  const script = { ticks: 2, actions: { A: 'S' }, set: { 1: { n } } }
  const trace = runImported(imported('<Repeat num_cycles="{n}"><A/></Repeat>'), script)
  expect(trace.map((entry) => entry.status)).toEqual(['running', status])
})

test.each([
  ['1.0', 'A'],
  ['x', 'B'],
  ['10', 'C'],
  ['', 'C'],
])('a switch on the text "%s" from the game takes %s, with the stubs as they come', (m, child) => {
  const result = imported('<Switch2 variable="{m}" case_1="1" case_2="x"><A/><B/><C/></Switch2>')
  const script = { ticks: 1, actions: { A: 'S', B: 'S', C: 'S' }, set: { 1: { m } } }
  expect(runImported(result, script, { nodes: stubNodes(result) })[0].events[0]).toBe(`start ${child}`)
})

test('milliseconds in a key become seconds', () => {
  const trace = runImported(imported('<Sleep msec="{pause}"/>'), { ticks: 3, set: { 1: { pause: 2000 } } })
  expect(trace.map(({ status }) => status)).toEqual(['running', 'running', 'success'])
})

test('names and descriptions are kept', () => {
  const { nodes } = mainOf(
    imported('<Sequence name="Sequence"><A name="歩く" _description="one\r\ntwo" _while="a"/></Sequence>'),
  )
  expect(nodes[0].label).toBeUndefined()
  expect(nodes.find(({ type }) => type === 'A')).toMatchObject({ label: '歩く', description: 'one\ntwo' })
})

test("a user's node can have a built-in one's name", () => {
  const declared = models('<Action ID="Delay"><input_port name="time"/></Action>')
  const result = imported('<Sequence><Wait for="1"/><wait/><Sleep msec="1"/><Delay time="2"/></Sequence>', declared)
  expect(shapeOf(result)).toBe('sequence(Wait{"for":1}, wait, WAIT{"seconds":0.001}, Delay{"time":2})')
  expect(result.warnings).toEqual([])
})

test('models give kinds, types, defaults and directions', () => {
  const result = imported(
    '<Sequence><Near/><Go speed="" fast="1" code="7" found="spot"/><Go speed="{v}" tries="{n}" fast="0"/></Sequence>',
    models(`<Condition ID="Near"/>
      <Action ID="Go">
        <input_port name="speed" type="double" default="0.500000">Metres a second</input_port>
        <input_port name="tries" type="unsigned int"/>
        <input_port name="fast" type="bool"/>
        <input_port name="code" type="std::string"/>
        <input_port name="map" type="Grid<int>" default="{=}"/>
        <output_port name="found" type="Pose"/>
      </Action>
      <Action ID="Unused"/>`),
  )
  const nodes = stubNodes(result)
  expect(Object.keys(nodes)).toEqual(['Near', 'Go'])
  expect(nodes.Near.kind).toBe('condition')
  expect(nodes.Go.params).toEqual({
    speed: { type: 'number', default: 0.5, description: 'Metres a second' },
    tries: { type: 'integer', optional: true },
    fast: { type: 'boolean' },
    code: { type: 'string', optional: true },
    map: { type: 'object' },
    found: { type: 'object', write: true, optional: true },
  })
  expect(mainOf(result).nodes[2].params).toEqual({ fast: true, code: '7', found: { key: 'spot' }, map: { key: 'map' } })
  expect(typesOf(mainOf(result))).toEqual({ spot: 'object', map: 'object', v: 'f64', n: 'i32' })
  expect(result.warnings).toEqual([])
})

test('ports tell keys from literals', () => {
  const result = importChecked(version3(`<A a=" {x} " b="\${y}" c="=" d='{"k": 1}' e="" f="007"/>`))
  expect(mainOf(result).nodes[0].params).toEqual({
    a: { key: 'x' },
    b: { key: 'y' },
    c: { key: 'c' },
    d: '{"k": 1}',
    e: '',
    f: '007',
  })
})

test('a port that takes text and a number gets a second param', () => {
  const result = imported('<Sequence><Script code="n := 1"/>\n<Say what="{n}"/><Say what="hello"/></Sequence>')
  expect(shapeOf(result)).toContain('Say{"what_f64":{"key":"n"}}, Say{"what":"hello"}')
  expect(warningsOf(result)).toEqual(['2: "what" has another type elsewhere, so the key "n" goes to "what_f64".'])
})

test('a port whose text goes to a second param becomes optional', () => {
  const result = imported('<Sequence><Script code="on := true"/><Show it="{on}"/><Show it="7"/></Sequence>')
  expect(stubNodes(result).Show.params).toEqual({
    it: { type: 'boolean', optional: true },
    it_text: { type: 'string', optional: true },
  })
})

test('a count does not cut short the other numbers that its port takes', () => {
  const result = imported(
    '<Sequence><Script code="v := 0.5"/><Show n="{v}"/><Repeat num_cycles="{n}"><Show n="{n}"/></Repeat></Sequence>',
  )
  expect(typesOf(mainOf(result))).toEqual({ v: 'f64', n: 'i32', n_count: 'i32' })
  expect(Object.keys(stubNodes(result).Show.params)).toEqual(['n'])
})
