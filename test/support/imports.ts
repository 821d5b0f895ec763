import { readFileSync } from 'node:fs'
import * as hordetree from 'hordetree'
import { importTrees } from 'hordetree/import'
import { dryRun } from 'hordetree/testing'
import { expect, test } from 'vitest'
import { BACKENDS } from './trees.ts'

export const mainOf = ({ trees, main }) => trees.find(({ name }) => name === main)

export const runImported = (imported, script, options = {}) =>
  dryRun(mainOf(imported), { dt: 1, ...script }, { subtrees: imported.trees, ...options })

/** `line: message` for each warning. */
export const warningsOf = ({ warnings }) => warnings.map(({ line, message }) => `${line}: ${message}`)

/** The nodes that the stubs' module exports. */
export function stubNodes({ stubs }) {
  const body = stubs
    .replace(/^import (\{.*\}) from 'hordetree'/, 'const $1 = hordetree')
    .replace('export const nodes =', 'return')
  // oxlint-disable-next-line typescript/no-implied-eval -- the stubs are the code under test
  return new Function('hordetree', body)(hordetree)
}

/** A branch in one line, such as `sequence(wait{"seconds":1}, Run)`. */
export function outline(document, id = document.root) {
  const { type, params, children } = document.nodes.find((node) => node.id === id)
  const below = children ? `(${children.map((child) => outline(document, child)).join(', ')})` : ''
  return `${type}${params ? JSON.stringify(params) : ''}${below}`
}

/** Imports a file, and checks what must hold of any import: it validates without the game's nodes, and runs with its stubs. */
export function importChecked(text, options) {
  const imported = importTrees(text, options)
  const nodes = stubNodes(imported)
  for (const tree of imported.trees) {
    const saved = hordetree.parseTree(hordetree.stringifyTree(tree))
    expect(saved).toEqual(tree)
    const problems = hordetree.validateTree(tree, { subtrees: imported.trees })
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
    expect(dryRun(tree, { dt: 1, ticks: 5 }, { nodes, subtrees: imported.trees })).toHaveLength(5)
  }
  return imported
}

/** Each line of a recording has a file, a script, and the trace that the other tool itself gave. */
export const recordingsOf = (name) =>
  readFileSync(new URL(`../data/traces/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

export function testRecordedTraces(tool) {
  test.each(recordingsOf(tool))(
    'reproduces trace %# of $recordedWith',
    ({ fileName, text, script, compare, trace }) => {
      const imported = importTrees(text, { fileName })
      for (const backend of BACKENDS) {
        const found = runImported(imported, script, { backend }).map(({ status, events }) => ({
          status,
          events: events.filter((event) => compare.includes(event.split(' ')[0])),
        }))
        expect(found).toEqual(trace)
      }
    },
  )
}
