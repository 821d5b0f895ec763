import { expect, test } from 'vitest'
import { importChecked, stubNodes, warningsOf } from '../../support/imports.ts'
import { models, shapeOf, tree, version3 } from './xml.ts'

const SUB = tree('Sub', '<Go to="{target}"/>')

test.each([
  ['<ParallelNode threshold="1"><A/><B/></ParallelNode>', '<Parallel threshold="1"><A/><B/></Parallel>'],
  ['<Control ID="FallbackStar"><A/><B/></Control>', '<Fallback><A/><B/></Fallback>'],
  ['<SetBlackboard key="goal" value="1;2"/>', '<SetBlackboard output_key="goal" value="1;2"/>'],
  ['<SubTree ID="Sub"><remap internal="target" external="goal"/></SubTree>', '<SubTree ID="Sub" target="goal"/>'],
])('%s gives what its later spelling gives', (early, later) => {
  expect(importChecked(version3(early, SUB)).trees).toEqual(importChecked(version3(later, SUB)).trees)
})

test('a FallbackStar warns that its neighbours were reactive', () => {
  expect(warningsOf(importChecked(version3('\n<FallbackStar><A/></FallbackStar>')))).toEqual([
    expect.stringMatching(/^2: .*began again on each tick/),
  ])
})

test("a ParallelNode with no threshold is the user's", () => {
  expect(shapeOf(importChecked(version3('<ParallelNode><A/><B/></ParallelNode>')))).toBe('ParallelNode(A, B)')
})

test("early Groot's parameters give types and defaults", () => {
  const model = models('<Action ID="Go"><Parameter label="laps" type="Int" default="3"/></Action>')
  expect(stubNodes(importChecked(version3('<Go/>', model))).Go.params).toMatchObject({
    laps: { type: 'integer', default: 3 },
  })
})
