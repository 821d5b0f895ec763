import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

const SIMULATION = [
  'src/engine/',
  'src/navigation/',
  'components/',
  'systems/',
  'src/leaves/',
  'src/game/',
  'examples/stealth/game/',
  'examples/siege/game/',
]

/** The members of Math whose every bit ECMAScript defines. */
const EXACT = 'abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc|PI|SQRT2|SQRT1_2'

// By the text, so that it also reads the fragments of generated code. Prettier puts a space before an operator.
const INEXACT = new RegExp(String.raw`\bMath\b(?!\.(${EXACT})\b)|\s\*\*=?(\s|$)|\blocaleCompare\b|\bIntl\b`)

const isInexact = (line) => !/^\s*(\/\/|\/?\*)/.test(line) && INEXACT.test(line)

test('simulation code uses only operations that every engine does alike; portable-math.ts has the rest', () => {
  const lines = SIMULATION.flatMap((folder) =>
    readdirSync(ROOT + folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts'))
      .flatMap((name) =>
        readFileSync(ROOT + folder + name, 'utf8')
          .split('\n')
          .map((text, index) => ({ place: `${folder}${name}:${index + 1}`, text })),
      ),
  )
  expect(lines.length).toBeGreaterThan(5000)
  expect(lines.filter(({ text }) => isInexact(text))).toEqual([])
})

test.each([
  'const y = Math.sin(x)',
  'return js`Math.pow(${left}, 2)`',
  'const { cos } = Math',
  'const y = Math["exp"](x)',
  'const area = side ** 2',
  'area **= 2',
  'const area = side **',
  'const chance = Math.random()',
  'names.sort((a, b) => a.localeCompare(b))',
])('the check finds %s', (line) => {
  expect(isInexact(line)).toBe(true)
})
