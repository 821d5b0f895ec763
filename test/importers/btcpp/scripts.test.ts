import { validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { mainOf, runImported, warningsOf } from '../../support/imports.ts'
import { imported, shapeOf, typesOf } from './xml.ts'

const afterScript = (code, check) =>
  imported(`<Sequence><Script code="${code}"/><ScriptCondition code="${check}"/></Sequence>`)

test.each([
  ['a := 2; a += 3; a *= 1 + 1; a -= -1; a /= 2;', 'a == 5.5', 'a == 5'],
  ['a := 10 - (4 - 1); b := -(a + 1)', 'b == -8', 'b == -6'],
  ['a := 0x1F', '30 < a <= 31', '30 < a < 31'],
  [String.raw`s := 'a;b\n@0x1..'; t := s`, String.raw`t == 'a;b\n@0x1..'`, "t == 'a'"],
  ['a := 3; b := a > 2 ? 7 : 8', 'b == 7', 'b == 8'],
  ['a := 3; b := 0', 'a && !b', 'b || !a'],
  ['on := true; on = 0; n := 0; n = true', 'on == 0 && n == true', 'on || n != 1'],
  ["s := '2'; n := 2", "s == 2 && n == '2'", "s != 2 || n != '2'"],
  ['a := true; b := false', '(a || b) && !(b == true)', '(a || b) && b'],
  ['@größe := 2', 'größe == 2', 'größe == 0'],
])('after %s', (code, holds, fails) => {
  const results = [holds, fails].map((check) => afterScript(code, check))
  expect(results.map((result) => runImported(result, { ticks: 1 })[0].status)).toEqual(['success', 'failure'])
  expect(results.flatMap(warningsOf)).toEqual([])
})

test.each([
  ["s := 'a' .. t", 'it joins text'],
  ["s := t + 'a'", 'it joins or orders text'],
  ['a := b | 1', 'it uses "|"'],
  ['a := (', 'it cannot be read as an expression'],
  ["n := 'x'", '"n" has another type elsewhere'],
])('%s is left to the user, and the statements beside it are not', (statement, reason) => {
  const result = imported(`<Script code="n := 1; ${statement}"/>`)
  expect(shapeOf(result)).toBe(`sequence(set{"key":"n","value":"1"}, Script${JSON.stringify({ code: statement })})`)
  expect(warningsOf(result)).toEqual([expect.stringContaining(`because ${reason}.`)])
})

test('a fraction is not cut short by a copy into a count', () => {
  const result = imported('<Repeat num_cycles="{n}"><Script code="v := 0.5; n := v"/></Repeat>')
  expect(shapeOf(result)).toContain('Script{"code":"n := v"}')
})

test('a test that has no counterpart calls a condition', () => {
  const result = imported('<A _failureIf="mask & 4"/>')
  expect(shapeOf(result)).toBe(String.raw`guard{"when":"!ScriptCondition(\"mask & 4\")","abort":"none"}(A)`)
  expect(result.warnings).toHaveLength(1)
})

test('releases disagree on || before &&', () => {
  expect(warningsOf(imported('<A _while="a || b && c"/>'))).toEqual([expect.stringContaining('Add parentheses')])
  expect(imported('<A _while="a && b || (c && d)"/>').warnings).toEqual([])
})

test("enums' names become keys, with one warning", () => {
  const result = imported(
    '<Sequence><Script code="mode := IDLE; TOP := 1; n := TOP"/><A _skipIf="mode == BUSY"/></Sequence>',
  )
  expect(typesOf(mainOf(result))).toMatchObject({ mode: 'f64', IDLE: 'f64', BUSY: 'f64' })
  expect(warningsOf(result)).toEqual([expect.stringContaining('Nothing sets IDLE, BUSY.')])
})

test('a skip lets its parent go on', () => {
  expect(shapeOf(imported('<Sequence><A _skipIf="a"/><B/></Sequence>'))).toBe(
    'sequence(ifElse{"when":"!a","recheck":false}(A, succeed), B)',
  )
  expect(shapeOf(imported('<Fallback><A _while="a"/><B/></Fallback>'))).toBe('selector(guard{"when":"a"}(A), B)')
})

test.each([
  '<Sequence><A _skipIf="a"/><A _while="!a"/></Sequence>',
  '<IfThenElse><AlwaysSuccess/><ForceSuccess><A _skipIf="a"/></ForceSuccess><A _skipIf="a"/></IfThenElse>',
])('a fallback goes on after %s is skipped as a whole', (branch) => {
  const result = imported(`<Fallback>${branch}<B/></Fallback>`)
  const script = { ticks: 2, actions: { A: 'S', B: 'S' }, set: { 2: { a: true } } }
  expect(runImported(result, script).map(({ events }) => events[0])).toEqual(['start A', 'start B'])
  expect(result.warnings).toEqual([])
})

test("a parent of the user's is told what a skip gives", () => {
  expect(warningsOf(imported('<Mine>\n<A _skipIf="a"/></Mine>'))).toEqual([
    expect.stringMatching(/^2: There is no SKIPPED status.*success/),
  ])
})

test.each(['fuel == 0', '0 == -fuel', 'fuel + 1 == 1', '!(fuel != 0)'])(
  '%s allows for rounding by the game',
  (code) => {
    const script = { ticks: 2, set: { 1: { fuel: 0.1 + 0.2 - 0.3 + 1e-9 }, 2: { fuel: 1e-6 } } }
    const trace = runImported(imported(`<ScriptCondition code="${code}"/>`), script)
    expect(trace.map(({ status }) => status)).toEqual(['success', 'failure'])
  },
)

test('whole numbers are compared plainly', () => {
  expect(shapeOf(afterScript('n := 0; n += 1', 'n == 1 || mode == BUSY'))).toContain('"n == 1 || mode == BUSY"')
})

test('_onHalted is left to the user', () => {
  const result = imported('<A _onHalted="a := 1"/>')
  expect(shapeOf(result)).toBe('OnHalted{"code":"a := 1"}(A)')
  expect(result.warnings).toHaveLength(1)
})

test('a statement that stores nothing succeeds, with a warning', () => {
  const result = imported('<Script code="armed == true"/>')
  expect([shapeOf(result), warningsOf(result)]).toEqual(['succeed', [expect.stringContaining('stores nothing')]])
})

const ENDLESS = '<KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure>'

test.each([
  '<RunOnce><Script code="a := 1; b := 2"/></RunOnce>',
  `<Parallel>${ENDLESS}<AlwaysFailure/></Parallel>`,
  `<Parallel success_count="1">${ENDLESS}<AlwaysFailure/><AlwaysSuccess/></Parallel>`,
])('%s leaves no dead branch to warn of', (xml) => {
  const { trees } = imported(xml)
  expect(validateTree(trees[0])).toEqual([])
})
