import type { Path } from '../../base/document.ts'
import { isRecord } from '../../base/json.ts'
import type { Migration } from '../../format/migration.ts'
import type { Reporter } from '../../format/reporter.ts'
import type { BuiltInParam, BuiltInParams } from '../nodes/built-in.ts'
import { SUBTREE } from '../../format/subtree.ts'
import type { Catalog } from '../catalog.ts'
import { migrateExpression, migrateServiceCall } from './expressions.ts'
import { migrateParams, type CurrentParams } from './params.ts'

type Written = Readonly<Record<string, unknown>>

/** Returns the same value if no call in it has changed. */
function migrateCallsIn(value: unknown, param: BuiltInParam | undefined, catalog: Catalog, report: Reporter): unknown {
  if (param?.type === 'list' && Array.isArray(value)) {
    const items = value.map((item, index) => migrateCallsIn(item, param.of, catalog, report.at(index)))
    return items.every((item, index) => item === value[index]) ? value : items
  }
  if (typeof value !== 'string') return value
  if (param?.type === 'expression') return migrateExpression(value, catalog, report)
  return param?.type === 'call' ? migrateServiceCall(value, catalog, report) : value
}

function migrateCalls(
  given: Written,
  declared: BuiltInParams,
  catalog: Catalog,
  report: Reporter,
): CurrentParams | undefined {
  const entries = Object.entries(given).map(
    ([name, value]) => [name, migrateCallsIn(value, declared[name], catalog, report.at(name))] as const,
  )
  const isSame = entries.every(([name, value]) => value === given[name])
  return isSame ? undefined : { params: Object.fromEntries(entries), origins: new Map() }
}

function migrateNode(
  node: unknown,
  catalog: Catalog,
  listReport: Reporter,
): { node: Written; origins?: CurrentParams['origins'] } | undefined {
  if (!isRecord(node) || typeof node.type !== 'string') return undefined
  const type = catalog.successorOf(node.type) ?? node.type
  const found = catalog.find({ type, own: node.own === true })
  if (!found || found === SUBTREE) return undefined
  const report = listReport.aboutNode(String(node.id)).at('params')
  const given = isRecord(node.params) ? node.params : {}
  const current =
    'lower' in found ? migrateCalls(given, found.params, catalog, report) : migrateParams(given, found, report)
  if (current) return { node: { ...node, type, params: current.params }, origins: current.origins }
  return type === node.type ? undefined : { node: { ...node, type } }
}

/** The last migration of every load: from the former names and params of the game's nodes to today's. */
export const nodeMigration =
  (catalog: Catalog): Migration =>
  (old, report) => {
    if (!Array.isArray(old.nodes)) return undefined
    const changes = old.nodes.map((node, index) => migrateNode(node, catalog, report.at('nodes', index)))
    if (!changes.some(Boolean)) return undefined
    function locate(path: Path): Path {
      const [list, index, field, param] = path
      const origins = list === 'nodes' && field === 'params' ? changes[index as number]?.origins : undefined
      const origin = origins?.get(param as string)
      return origin === undefined ? path : path.with(3, origin)
    }
    const nodes = old.nodes.map((node: unknown, index) => changes[index]?.node ?? node)
    return { document: { ...old, nodes }, locate }
  }
