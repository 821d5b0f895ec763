import { portableMath } from 'hordetree'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/game/random.ts'

const { sin, cos, atan2, hypot } = portableMath

function worstError(name, makeArguments) {
  const random = createRandom(1)
  let worst = 0
  for (let trial = 0; trial < 100_000; trial++) {
    const values = makeArguments(() => random() * 2 - 1)
    worst = Math.max(worst, Math.abs(portableMath[name](...values) - Math[name](...values)))
  }
  return worst
}

test.each(['sin', 'cos'])('%s agrees with Math, less closely after many turns', (name) => {
  expect(worstError(name, (signed) => [signed() * 7])).toBeLessThan(1e-15)
  expect(worstError(name, (signed) => [signed() * 1e7])).toBeLessThan(1e-9)
})

test('atan2 and hypot agree with Math', () => {
  const ofAnySize = (signed) => [0, 1].map(() => signed() * 10 ** (3 * signed()))
  expect(worstError('atan2', ofAnySize)).toBeLessThan(1e-15)
  expect(worstError('hypot', (signed) => [signed(), signed()])).toBeLessThan(1e-15)
})

test('the axes are exact', () => {
  const angles = [0, Math.PI / 2, Math.PI, -Math.PI / 2]
  expect(angles.flatMap((angle) => [cos(angle), sin(angle)])).toEqual([1, 0, 0, 1, -1, 0, 0, -1])
  expect(angles.map((angle) => atan2(sin(angle), cos(angle)))).toEqual(angles)
  expect([atan2(0, 0), atan2(-0, -0), atan2(-0, -1), hypot(3, -4)]).toEqual([0, 0, Math.PI, 5])
})

test('what is no number gives none, and a huge angle still gives a direction', () => {
  expect([sin(NaN), cos(Infinity), atan2(NaN, 1), atan2(0, NaN)]).toEqual([NaN, NaN, NaN, NaN])
  expect(hypot(sin(1e300), cos(1e300))).toBeCloseTo(1, 14)
})
