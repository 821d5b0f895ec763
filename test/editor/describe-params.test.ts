import { expect, test } from 'vitest'
import { describeParams } from '../../src/editor/model/describe-params.ts'

const POST = [11.67, 0, 17.8]

test.each([
  [{ waypoints: [POST, POST, POST] }, 'waypoints [3 points]'],
  [{ waypoints: [{ key: 'gate' }, POST] }, 'waypoints [gate, [11.67, 0, 17.8]]'],
  [{ home: POST }, 'home [11.67, 0, 17.8]'],
  [{ tests: [{ test: 'near' }, { test: 'far', of: { key: 'foe' } }] }, 'tests [near, (far, foe)]'],
])('a box shows %j as %s', (params, text) => {
  expect(describeParams({ id: 'a', type: 'walk', params })).toBe(text)
})
