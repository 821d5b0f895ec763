import { parseTree, stringifyTree, validateTree } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { addArrival, shownReports } from '../../src/editor/model/importing/add-arrival.ts'
import { readArrival } from '../../src/editor/model/importing/read-arrival.ts'
import { addTrees, emptyTree } from '../../src/editor/model/session/files.ts'
import { redo, undo } from '../../src/editor/model/session/history.ts'
import { dirtyPaths } from '../../src/editor/model/session/state.ts'
import { openSession, treeOf } from '../support/editor-session.ts'

const leaf = (name) => treeOf(name, [['end', 'succeed']])
const using = (name, ...trees) =>
  treeOf(name, [['top', 'sequence', trees], ...trees.map((tree) => [tree, 'subtree', undefined, { params: { tree } }])])
const usesIn = ({ nodes }) => nodes.flatMap(({ params }) => params?.tree ?? [])

const read = (files) =>
  readArrival(Object.entries(files).map(([name, each]) => new File([each.nodes ? stringifyTree(each) : each], name)))

async function open(files) {
  const opened = await openSession(files)
  const { session } = opened
  return {
    ...opened,
    drop: async (dropped) => session.apply(addArrival(await read(dropped), Object.keys(dropped))),
    messages: () => shownReports(session.state).map(({ problems }) => problems.map(({ message }) => message)),
  }
}

describe('names', () => {
  test('one that is taken gets a number, and only the new trees follow', async () => {
    const here = { 'boss.tree.json': using('boss', 'part', 'part-3'), 'part.tree.json': leaf('part') }
    const { session, disk, drop, tree, messages } = await open(here)
    const before = new Map(disk)
    await drop({ a: using('main', 'part', 'part-2'), b: treeOf('part', [['end', 'fail']]), c: leaf('part-2') })
    expect([tree().name, usesIn(tree())]).toEqual(['main', ['part-4', 'part-2']])
    expect(messages()).toEqual([['There is a tree named "part" already, so the new one is "part-4".']])
    await session.save()
    expect([...disk].slice(0, 2)).toEqual([...before])
    expect(parseTree(disk.get('part-4.tree.json'))).toEqual(treeOf('part-4', [['end', 'fail']]))
  })

  test("a node of the user's that would hide a built-in one from another import's trees is warned of", async () => {
    const { drop, messages } = await open({ 'here.tree.json': using('here', 'part') })
    await drop({ 'a.mdsl': 'root { sequence { action [sequence] action [wait] } }' })
    await drop({ 'b.mdsl': 'root { wait [0] }' })
    expect(messages().map((report) => report.filter((message) => message.startsWith('Your node')))).toEqual([
      [expect.stringMatching(/"wait" would also replace .* "b" uses/)],
      [expect.stringMatching(/"sequence" would also replace .* "here" uses/)],
    ])
  })

  test('none decides where a file goes, or takes the file of another', async () => {
    const { session, drop } = await open({ 'ai/Guard.tree.json': leaf('sentry'), 'ai/up.tree.json': '{ broken' })
    const names = ['../../up', '/etc/passwd', 'C:\\x', 'guard', 'GUARD', 'con', '…', '.', '__proto__', '門'.repeat(200)]
    await drop(Object.fromEntries(names.map((name, index) => [index, leaf(name)])))
    const stems = [
      'up-2',
      'etc-passwd',
      'C-x',
      'guard-2',
      'GUARD-3',
      'con-tree',
      'tree',
      'tree-2',
      '__proto__',
      '門'.repeat(60),
    ]
    expect(dirtyPaths(session.state).map((path) => [path, session.state.trees[path].name])).toEqual(
      stems.map((stem, index) => [`ai/${stem}.tree.json`, names[index]]),
    )
  })
})

describe("hordetree's own files", () => {
  const COMMENTED = `// From the old game.\n${stringifyTree(leaf('old'))}`

  test('are copied with their comments, and open if they are here', async () => {
    const { session, disk, drop, tree } = await open({ 'here.tree.json': leaf('here') })
    await drop({ 'elsewhere.json': COMMENTED })
    await session.save()
    expect(disk.get('old.tree.json')).toBe(COMMENTED)
    await drop({ 'copy.json': leaf('here') })
    expect([tree().name, session.state.done.length]).toEqual(['here', 1])
  })

  test('of version 0 are saved as current ones', async () => {
    const { session, disk, drop } = await open({})
    const allNodeDataList = [{ guid: 'a', nodeType: 'Wait', parameters: { Duration: 2 } }]
    await drop({ 'unity.json': JSON.stringify({ treeName: 'unity', rootNodeGuid: 'a', allNodeDataList }) })
    await session.save()
    expect(JSON.parse(disk.get('unity.tree.json'))).toMatchObject({ version: 1, nodes: [{ params: { seconds: 2 } }] })
  })

  test('undo takes the trees and their report away, and leaves nothing for a later tree of the name', async () => {
    const { session, disk, drop, tree, messages } = await open({ 'here.tree.json': leaf('here') })
    await drop({ a: COMMENTED, b: leaf('other') })
    session.apply(undo)
    expect([tree().name, dirtyPaths(session.state), messages()]).toEqual(['here', [], []])
    session.apply(redo)
    expect([tree().name, dirtyPaths(session.state).length, messages()]).toEqual(['old', 2, [[]]])
    session.apply(undo)
    session.apply(addTrees('New', [emptyTree('old')]))
    await session.save()
    expect(messages()).toEqual([])
    expect(disk.get('old.tree.json')).not.toContain('old game')
  })
})

describe("other tools' files", () => {
  const xml = (body, main = '') => `<root BTCPP_format="4" ${main}>${body}</root>`
  const TALK = xml('<BehaviorTree ID="Talk"><Say text="hi"/></BehaviorTree>')
  const MAIN = xml(
    '<include path="parts/talk.xml"/><BehaviorTree ID="Main"><SubTree ID="Talk"/></BehaviorTree>',
    'main_tree_to_execute="Main"',
  )

  test.each([
    ['first', { 'main.xml': MAIN, 'talk.xml': TALK }],
    ['last', { 'talk.xml': TALK, 'main.xml': MAIN }],
  ])('serve as includes, each once, with the main file %s', async (_, files) => {
    const { trees, warnings } = await read(files)
    const [main, ...subtrees] = trees.map(({ document }) => document)
    expect([main.name, usesIn(main), subtrees.map(({ name }) => name), warnings]).toEqual([
      'Main',
      ['Talk'],
      ['Talk'],
      [],
    ])
    expect(validateTree(main, { subtrees }).filter(({ severity }) => severity === 'error')).toEqual([])
  })

  test('an include that was left behind is asked for', async () => {
    expect((await read({ 'main.xml': MAIN })).warnings[0]).toMatchObject({
      file: 'main.xml',
      line: 1,
      message: expect.stringMatching(/talk\.xml.*Import the files together/),
    })
  })

  test('a cycle of includes is named, and so are two files of one name', async () => {
    const back = TALK.replace('<Beh', '<include path="../main.xml"/><Beh')
    await expect(read({ 'main.xml': MAIN, 'talk.xml': back })).rejects.toThrow('main.xml → talk.xml → main.xml')
    await expect(readArrival([MAIN, TALK].map((text) => new File([text], 'a.xml')))).rejects.toThrow(
      'a.xml: error: Two of the files have this name.',
    )
  })

  test('there are stubs only if there are nodes to write', async () => {
    expect((await read({ 'a.mdsl': 'root { wait [500] }' })).stubs).toBeUndefined()
    expect((await read({ 'a.b.mdsl': 'root { action [Hop] }' })).stubs).toEqual({
      fileName: 'a.b.nodes.ts',
      text: expect.stringContaining('Hop: action('),
    })
  })
})

test.each([
  ['', 'bad: error: The file is empty.'],
  [Uint8Array.of(0x89, 0x50, 0x4e, 0x47), 'bad: error: The file is not UTF-8 text.'],
  [new Uint8Array(16 * 2 ** 20 + 1), 'bad: error: The file is over the limit of 16 MB.'],
  ['Buy milk.', 'bad:1:1: error: The file holds no tree of'],
  ['{\n"version": 1,\n"nodes": [}', 'bad:3:11: error:'],
  ['{ "version": 99, "name": "a", "root": "a", "nodes": [] }', /^bad:1:\d+: error: .*99/],
])('a bad file among good ones is named with its fault (%#)', async (bad, message) => {
  await expect(read({ good: leaf('good'), bad })).rejects.toThrow(message)
})
