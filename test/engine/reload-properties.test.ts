import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { entityState, loadBehaviors, reloadTree, saveBehaviors, TreeError } from 'hordetree'
import { expect, test } from 'vitest'
import { ACTIONS, sequenceFrom, trees } from '../support/random-trees.ts'
import { BACKENDS } from '../support/trees.ts'
import { troupe, troupeDocument } from '../support/troupe.ts'

const RUNS = { seed: 6, numRuns: 150 }
const edits = fc.record({
  root: trees(40, { dice: true }),
  at: fc.integer({ min: 1, max: 15 }),
  seed: fc.noBias(fc.integer()),
  backend: fc.constantFrom(...BACKENDS),
})

const NEUTRAL = {
  sequence: 'succeed',
  reactiveSequence: 'succeed',
  memorySequence: 'succeed',
  selector: 'fail',
  reactiveSelector: 'fail',
}

test('an edit that makes no difference to a tree makes none to its running agents', () => {
  fc.assert(
    fc.property(edits, ({ root, at, seed, backend }) => {
      const next = sequenceFrom(seed)
      const document = troupeDocument(root)
      const padded = structuredClone(document)
      for (const { id, type, children } of padded.nodes.filter(({ type }) => NEUTRAL[type])) {
        children.splice(next(children.length + 1), 0, `pad ${id}`)
        padded.nodes.push({ id: `pad ${id}`, type: NEUTRAL[type] })
      }
      const [steady, edited] = [0, 1].map(() => troupe(document, { backend }))
      for (const each of [steady, edited]) each.populate()
      for (const [round, revision] of [padded, document].entries()) {
        expect(edited.run(round * at, (round + 1) * at)).toEqual(steady.run(round * at, (round + 1) * at))
        // Going back, a memory sequence may lose the very child at which it meant to go on.
        if (round === 1 && padded.nodes.some(({ type }) => type === 'memorySequence')) continue
        expect(reloadTree(edited.world, edited.compile(revision)).halted).toEqual([])
      }
      expect(edited.run(2 * at, 2 * at + 10)).toEqual(steady.run(2 * at, 2 * at + 10))
    }),
    RUNS,
  )
})

/** Makes a few edits of any kind, and keeps those that leave the tree valid. */
function edit(document, next, compile) {
  const pick = (list) => list[next(list.length)]
  for (let count = 0; count < 4; count++) {
    const draft = structuredClone(document)
    const target = pick(draft.nodes)
    const parent = pick(draft.nodes.filter(({ children }) => children))
    const add = (fields) => draft.nodes[draft.nodes.push({ id: `new ${count}`, ...fields }) - 1].id
    const place = next(parent.children.length)
    pick([
      () => parent.children.splice(place, 1),
      () => parent.children.splice(place, 0, add({ type: pick(ACTIONS) })),
      () => (parent.children[place] = add({ type: pick(ACTIONS) })),
      () => (parent.children[place] = add({ type: 'forceSuccess', children: [parent.children[place]] })),
      () => parent.children.reverse(),
      () => Object.assign(target, { type: pick([...ACTIONS, 'sequence', 'parallel']), params: {} }),
      () =>
        Object.assign(
          parent.params ?? {},
          pick([
            { abort: 'none' },
            { abort: 'self' },
            { after: 'end' },
            { after: 'start' },
            { name: 'other' },
            { recheck: false },
          ]),
        ),
    ])()
    try {
      compile(draft)
      document = draft
    } catch (error) {
      if (!(error instanceof TreeError)) throw error
    }
  }
  return document
}

/** Each reachable node's ids and types, from the root down. */
function lineages({ nodes, root }) {
  const visit = (id, above) => {
    const { type, children = [] } = nodes.find((each) => each.id === id)
    return [[id, `${above}/${id}:${type}`], ...children.flatMap((child) => visit(child, `${above}/${id}:${type}`))]
  }
  return new Map(visit(root, ''))
}

test('after any edit, just the actions that lost their lineage are halted, and an older save resumes the same way', () => {
  const seen = { kept: 0, halted: 0 }
  fc.assert(
    fc.property(edits, ({ root, at, seed, backend }) => {
      const include = { entities: entityState() }
      const document = troupeDocument(root)
      const live = troupe(document, { backend })
      const edited = edit(document, sequenceFrom(seed), live.compile)
      live.populate()
      const history = live.run(0, at)
      const bytes = saveBehaviors(live.world, { include })
      const [before, after] = [document, edited].map(lineages)
      const running = history.at(-1).views.flatMap(([eid, , ids]) => ids.map((id) => ({ eid, id })))
      const lost = running.filter(({ id }) => before.get(id) !== after.get(id))
      seen.halted += lost.length
      seen.kept += running.length - lost.length

      const { halted } = reloadTree(live.world, live.compile(edited))
      // A second reload, before any tick, that changes the columns but no node.
      const extended = { ...edited, blackboard: { spare: { type: 'bool' }, ...edited.blackboard } }
      if (seed % 2 === 0) reloadTree(live.world, live.compile(extended))
      expect(live.log).toEqual(lost.map(({ eid, id }) => `halt ${eid} ${id}`))
      const halts = live.log.splice(0)
      const loaded = troupe(edited, { backend: BACKENDS.find((each) => each !== backend) })
      expect(loadBehaviors(loaded.world, bytes, { trees: [loaded.tree], include }).dropped).toEqual(halted)
      const future = live.run(at, at + 12)
      // A halt starts such a cooldown, and a load halts nothing.
      const mayDiffer = halted.length > 0 && document.nodes.some(({ params }) => params?.after === 'end')
      expect(mayDiffer || loaded.run(at, at + 12)).toEqual(mayDiffer || future)

      for (const eid of live.agents()) removeEntity(live.world, eid)
      const started = new Set()
      for (const line of [
        ...history.flatMap(({ events }) => events),
        ...halts,
        ...future.flatMap(({ events }) => events),
        ...live.log,
      ]) {
        const [, event, who] = /^(\w+) (.*)/.exec(line)
        if (event === 'scan') continue
        expect([line, started.has(who)]).toEqual([line, event !== 'start'])
        if (event === 'start') started.add(who)
        if (event === 'stop' || event === 'halt') started.delete(who)
      }
      expect(started.size).toBe(0)
    }),
    RUNS,
  )
  expect(Math.min(seen.kept, seen.halted)).toBeGreaterThan(50)
})
