import { readFileSync } from 'node:fs'
import { addEntity, createWorld } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createBehaviorSystem,
  formatProblem,
  getActivePath,
  parseTree,
  reloadTree,
  stringifyTree,
  validateTree,
} from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { documentOf, lines, node, problemsOf } from '../support/trees.ts'

const CLEAN = readFileSync(`${ROOT}test/data/frozen/version-0.tree.json`, 'utf8')

const fileOf = (entry, ...others) => ({
  treeName: 'old',
  rootNodeGuid: 'a',
  allNodeDataList: [{ guid: 'a', ...entry }, ...others],
})
const convert = (entry) => parseTree(JSON.stringify(fileOf(entry))).nodes[0]
const withEachNode = (change) => {
  const file = JSON.parse(CLEAN)
  return JSON.stringify({
    ...file,
    allNodeDataList: file.allNodeDataList.map((each) => ({ ...each, ...change(each) })),
  })
}
const pairs = (parameters, key, value) =>
  Object.entries(parameters).map(([name, each]) => ({ [key]: name, [value]: each }))

test('guids become ids, and positions, params and the data version are kept', () => {
  const document = parseTree(CLEAN)
  expect(document).toMatchObject({ version: 1, name: 'Sentry', root: document.nodes[0].id, dataVersion: 3 })
  expect(document.nodes[5]).toEqual({
    id: '5f0c1a52-7be1-4c3e-9d10-000000000006',
    type: 'PlayAnimation',
    params: { Clip: 'Alarm', Loop: true },
    position: { x: 240.5, y: 360 },
  })
  expect(parseTree(stringifyTree(document))).toEqual(document)
})

test.each([
  ['PascalCase', CLEAN.replace(/"([a-z])(\w*)":/g, (_, first, rest) => `"${first.toUpperCase()}${rest}":`)],
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['null for empty lists', CLEAN.replaceAll('[]', 'null').replaceAll('{}', 'null')],
  ['numbers in quotes', CLEAN.replace(/("(?:x|y|Duration|RepeatCount)": )([\d.]+)/g, '$1"$2"')],
  ['key and value pairs', withEachNode(({ parameters }) => ({ parameters: pairs(parameters, 'Key', 'Value') }))],
  ['name and value pairs', withEachNode(({ parameters }) => ({ parameters: pairs(parameters, 'name', 'value') }))],
  [
    'keys beside values',
    withEachNode(({ parameters }) => ({
      parameters: { keys: Object.keys(parameters), values: Object.values(parameters) },
    })),
  ],
  ['wrapped lists', withEachNode(({ childrenGuids }) => ({ childrenGuids: { $values: childrenGuids } }))],
  ['full class names', CLEAN.replace('"SelectorNode"', '"Game.AI.SelectorNode, Assembly-CSharp"')],
])('a file with %s gives the same document', (_, text) => {
  expect(text).not.toBe(CLEAN)
  expect(parseTree(text)).toEqual(parseTree(CLEAN))
})

test.each([
  ['Repeater', { Count: -1 }, 'repeat', undefined],
  ['RepeatNode', { repeatCount: 0, repeatForever: false }, 'repeat', { times: 0 }],
  ['Retry', { MaxAttempts: 3 }, 'retry', { attempts: 3 }],
  ['Wait', { MinTime: 1, MaxTime: '2.5' }, 'wait', { seconds: 1, upTo: 2.5 }],
  ['Delay', { Duration: 1 }, 'wait', { seconds: 1 }],
  ['AlwaysSucceed', {}, 'succeed', undefined],
  ['DecoratorNode:Cooldown', { CooldownTime: 4 }, 'cooldown', { seconds: 4 }],
  ['Parallel', { Policy: 'RequireOne' }, 'parallel', { success: 'one', failure: 'all' }],
  [
    'Parallel',
    { successPolicy: 'RequireAll', failurePolicy: 'RequireOne' },
    'parallel',
    { success: 'all', failure: 'one' },
  ],
  ['SubTreeNode', { TreeName: 'flee' }, 'subtree', { tree: 'flee' }],
  ['Condition', { conditionName: 'IsHurt', Below: 3 }, 'IsHurt', { Below: 3 }],
  ['ActionNode:Wait', { Duration: 1 }, 'Wait', { Duration: 1 }],
  ['PatrolNode', { Laps: '007' }, 'PatrolNode', { Laps: '007' }],
])('%s with %j is %s', (nodeType, parameters, type, params) => {
  expect(convert({ nodeType, parameters })).toEqual({ id: 'a', type, params })
})

test('what version 1 has no place for is kept', () => {
  expect(
    convert({
      $type: 'NodeData',
      id: 7,
      label: 'Again',
      nodeType: 'Repeater',
      editorPosition: { y: 2, width: 150 },
      parameters: { $type: 'Dictionary', RepeatForever: 'True', Count: 3 },
    }),
  ).toEqual({
    $type: 'NodeData',
    id: 'a',
    label: 'Again',
    type: 'repeat',
    position: { x: 0, y: 2 },
    leftovers: { id: 7, 'editorPosition.width': 150, 'parameters.$type': 'Dictionary', 'parameters.Count': 3 },
  })
})

test('comments and long numbers stay with their node or field', () => {
  const text = `// Top
{ "TreeName": "old", // Name
  // Own version
  "version": 12345678901234567891,
  "RootNodeGuid": "a",
  "DataVersion": "1.2", // Data
  "AllNodeDataList": { "$values": [
    { "Guid": "a", "NodeType": "Root", "ChildrenGuids": ["b"] }, // First
    { "Guid": "b", /* Second */ "NodeType": "Go", "fileId": 98765432109876543211 } ] } }`
  expect(stringifyTree(parseTree(text))).toBe(`// Top
{
  "version": 1,
  // Name
  "name": "old",
  "root": "a",
  "nodes": [
    // First
    { "id": "a", "type": "sequence", "children": ["b"] },
    /* Second */
    { "id": "b", "type": "Go", "fileId": 98765432109876543211 }
  ],
  // Data
  "dataVersion": "1.2",
  // Own version
  "leftovers": { "version": 12345678901234567891 }
}
`)
})

test.each([
  ['"treeName": "Sentry",', '', '1:1', '"treeName" is missing'],
  ['"dataVersion": 3', '"TreeName": "x"', '3:17', '"treeName" and "TreeName" mean the same'],
  ['"nodeType": "Sequence"', '"nodeType": 2', '14:25', 'nodeType" must be a name'],
  ['"RequireOne"', '0', '39:46', 'must be "RequireOne" or "RequireAll", not 0'],
  ['"RepeatCount": 2', '"RepeatCount": 0', '60:44', 'For ever is -1'],
  ['"ActionName": "Pace", ', '', '63:25', 'needs the parameter "ActionName"'],
  ['"Duration": 2.0', '"Duration": "2,5"', '53:41', 'Duration" must be a number, not "2,5"'],
  ['"Duration": 2.0', '"Duration": -2', '53:41', 'at least 0'],
  ['"Duration": 2.0', '"Duration": 2, "Unscaled": true', '53:56', 'There is no param "Unscaled"'],
  ['["5f0c1a52-7be1-4c3e-9d10-000000000009"]', '["gone"]', '59:31', 'No node has the id "gone"'],
  ['{ "Duration": 2.0 }', '[{ "key": "Duration" }]', '53:28', 'a pair with "key" and "value"'],
])('%s as %s is reported at its own line', (from, to, place, message) => {
  const text = CLEAN.replace(from, to)
  const errors = problemsOf(() => compileTree(parseTree(text, { fileName: 'old' }))).map(formatProblem)
  expect(errors.find((error) => error.includes(message))).toContain(`old:${place}: error`)
})

test('an imported object compiles, runs, serves as a subtree and reloads, and is left as it was', () => {
  const pause = (Duration) => fileOf({ nodeType: 'Wait', parameters: { Duration } })
  const old = pause(1)
  const user = documentOf(node('subtree', { tree: 'old' }))
  expect(validateTree(old)).toEqual([])
  expect(lines(dryRun(user, { dt: 1, ticks: 2 }, { subtrees: [old] }))).toEqual(['running:', 'success:'])

  const world = createWorld()
  const system = createBehaviorSystem(world)
  const agents = [compileTree(old), compileTree(user, { subtrees: [old] })].map((tree) => {
    const eid = addEntity(world)
    addBehavior(world, eid, tree)
    return eid
  })
  system(world, 1)
  expect(reloadTree(world, pause(9))).toMatchObject({ trees: ['old', 'test'], kept: [{ node: 'a' }, { node: 'a' }] })
  system(world, 1)
  expect(agents.map((eid) => getActivePath(world, eid).at(-1)?.id)).toEqual(['a', 'a'])
  expect(problemsOf(() => reloadTree(world, pause('long')))[0].message).toContain('must be a number')
  expect(old).toEqual(pause(1))
})
