import fc from 'fast-check'
import { dryRun } from 'hordetree/testing'
import jsep from 'jsep'
import { expect, onTestFinished, test } from 'vitest'
import { parseSyntax } from '../../src/engine/compiler/expressions/syntax.ts'

/** jsep's syntax in our shape. Throws for what no tree can hold. */
function fromJsep(syntax) {
  const { type } = syntax
  if (type === 'Literal' && !Number.isNaN(syntax.value)) return syntax
  if (type === 'Identifier') return syntax
  if (type === 'UnaryExpression') return { type, operator: syntax.operator, argument: fromJsep(syntax.argument) }
  if (type === 'BinaryExpression' && syntax.operator !== '**')
    return { ...syntax, left: fromJsep(syntax.left), right: fromJsep(syntax.right) }
  if (type === 'MemberExpression' && !syntax.computed)
    return { type, object: fromJsep(syntax.object), property: syntax.property.name }
  if (type === 'CallExpression')
    return { type, callee: fromJsep(syntax.callee), arguments: syntax.arguments.map(fromJsep) }
  if (type !== 'ConditionalExpression') throw new Error(type)
  const [test, consequent, alternate] = [syntax.test, syntax.consequent, syntax.alternate].map(fromJsep)
  return { type, test, consequent, alternate }
}

test('reads what jsep reads, in the same way: stored trees were written for it', () => {
  const value = fc.constantFrom(
    ...String.raw`a $b_1 体力 true null 1 2. .5 1.5e-3 1E2 'x' "\n\"\q" f() v.x v?.y`.split(' '),
  )
  const operator = fc.constantFrom(...'|| && == != === !== < <= > >= + - * / % & | ^ ?? << >> >>>'.split(' '))
  const space = fc.constantFrom('', '', ' ', '\n\t')
  const joined = (...parts) =>
    fc
      .tuple(...parts.flatMap((part) => [space, typeof part === 'string' ? fc.constant(part) : part]))
      .map((each) => each.join(''))
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 4 },
      value,
      joined(tie('text'), operator, tie('text')),
      joined(tie('text'), operator, tie('text'), operator, tie('text')),
      joined(fc.constantFrom('-', '+', '!', '~'), tie('text')),
      joined('(', tie('text'), fc.constantFrom(')', ';)')),
      joined('f', '(', tie('text'), fc.constantFrom(',', ' '), tie('text'), ')'),
      joined(tie('text'), '? ', tie('text'), ':', tie('text')),
    ),
  }))
  let compared = 0
  for (const each of fc.sample(joined(text, fc.constantFrom('', ';', ',')), { seed: 1, numRuns: 2000 })) {
    let expected
    try {
      expected = fromJsep(jsep(each))
    } catch {
      continue
    }
    expect([each, parseSyntax(each)]).toEqual([each, expected])
    compared++
  }
  expect(compared).toBeGreaterThan(1500)
})

test.each([
  ['(a', 'Expected ")" at the end'],
  ['f(a, b', 'Expected ")" at the end'],
  ['f(a, b c)', 'Expected "," at character 8'],
  ['f(a,)', 'Expected a value at character 5'],
  ['a +', 'Expected a value at the end'],
  ['a)', 'Expected a value at character 2'],
  ['a == "b', 'Expected text with a closing quote at character 6'],
  ['3rd', 'Expected the end of the number at character 2'],
  ['.e3', 'Expected a value at character 1'],
  ['a.', 'Expected a name at the end'],
  ['a ? b', 'Expected ":" at the end'],
])('%s is refused', (text, message) => {
  expect(() => parseSyntax(text)).toThrow(new SyntaxError(message))
})

test("a game's own changes to jsep do not reach its trees", () => {
  jsep.addLiteral('e', Math.E)
  jsep.addBinaryOp('+', 20)
  onTestFinished(() => {
    jsep.removeLiteral('e')
    jsep.addBinaryOp('+', 9)
  })
  const nodes = [{ id: 'c', type: 'check', params: { when: 'e < 1 && 1 + 2 * 3 == 7' } }]
  const document = { version: 1, name: 't', root: 'c', blackboard: { e: { type: 'f64' } }, nodes }
  expect(dryRun(document, { dt: 1, ticks: 1 })[0].status).toBe('success')
})
