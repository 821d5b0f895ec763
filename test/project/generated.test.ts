import { readdirSync, readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { parseTree, stringifyTree, treeSchema, validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { nodes } from '../../src/game/nodes.ts'
import { ROOT } from '../support/commands.ts'
import { nodeReference } from '../support/node-reference.ts'

// These fail when a file is stale, and `npm run generate` rewrites it.

test('the node reference', async () => {
  await expect(nodeReference()).toMatchFileSnapshot(`${ROOT}docs/nodes.md`)
})

test("the schema of the demo's trees", async () => {
  await expect(`${JSON.stringify(treeSchema(nodes))}\n`).toMatchFileSnapshot(`${ROOT}trees/tree.schema.json`)
})

const files = readdirSync(`${ROOT}trees`).filter((name) => name.endsWith('.tree.json'))
const documents = files.map((name) => parseTree(readFileSync(`${ROOT}trees/${name}`, 'utf8')))
const fitsSchema = new Ajv({ strict: false }).compile(treeSchema(nodes))

test.each(files)('%s is canonical, fits the schema and draws no warning', async (name) => {
  const document = documents[files.indexOf(name)]
  await expect(stringifyTree(document)).toMatchFileSnapshot(`${ROOT}trees/${name}`)
  expect([fitsSchema(document), validateTree(document, { nodes, subtrees: documents })]).toEqual([true, []])
})
