import type { Path } from '../../base/document.ts'
import { MAX_NODES } from '../limits.ts'
import { LEFTOVERS, type Migration } from '../migration.ts'
import { readId, readText } from '../scalars.ts'
import { Field, isAmong, type Leftovers } from './field.ts'
import { convertNode } from './node.ts'
import { locateLeftover, otherFields } from './other-fields.ts'

const FIELDS = ['treeName', 'rootNodeGuid', 'allNodeDataList']
const VERSION_1 = { reserved: ['version', 'name', 'root', 'blackboard', 'nodes'], texts: ['$schema', 'description'] }

/** It counts the game's own revisions, not the format's, so it is only kept. */
export const DATA_VERSION = 'dataVersion'

/** Version 0 does not say that it is, and is known by its fields. */
export const isVersion0 = (raw: Readonly<Record<string, unknown>>): boolean =>
  !(Object.hasOwn(raw, 'version') && Object.hasOwn(raw, 'nodes')) &&
  Object.keys(raw).some((name) => isAmong(name, FIELDS))

/** From the layout that Unity and C# projects commonly write. */
export const fromVersion0: Migration = (old, report) => {
  const leftovers: Leftovers = new Map()
  const file = new Field(old, [], report, leftovers)
  const known = FIELDS.map((name) => file.find(name))
  const [treeName, rootNodeGuid, list] = known
  const name = readText(treeName.value, treeName.report)
  const root = readId(rootNodeGuid.value, rootNodeGuid.report)
  const entries = list.items('a list of nodes')
  if (entries.length > MAX_NODES) {
    return list.report.error(`The tree has ${entries.length} nodes, over the limit of ${MAX_NODES}.`)
  }
  const nodes = entries.map(convertNode)
  const dataVersion = file.find(DATA_VERSION)
  const others = otherFields(file.othersThan(...known, dataVersion), VERSION_1, leftovers)
  if (dataVersion.value !== undefined) others[DATA_VERSION] = dataVersion.value

  function locate(path: Path): Path {
    const [field, index, ...rest] = path
    if (field === 'name') return treeName.path
    if (field === 'root') return rootNodeGuid.path
    if (field === DATA_VERSION) return [...dataVersion.path, ...path.slice(1)]
    if (field === LEFTOVERS) return locateLeftover(leftovers, path.slice(1))
    if (field !== 'nodes') return Object.hasOwn(others, field) ? path : []
    const node = nodes[index as number]
    return node
      ? [...entries[index as number].path, ...node.locate(rest)]
      : (entries[0]?.path.slice(0, -1) ?? list.path)
  }
  return { document: { version: 1, name, root, nodes: nodes.map((node) => node?.document), ...others }, locate }
}
