import type { Stored } from '../base/value-types.ts'
import { literalVector } from '../base/vectors.ts'
import type { NodeDefinition } from '../program/definitions/definition.ts'
import { columnsOfKeys, Variable, type NamedColumns } from '../program/columns.ts'
import { ENGINE_CALLS } from '../program/engine-calls.ts'
import type { PlainTable, ProgramData } from '../program/program.ts'
import type { Call, Tables } from '../program/tables.ts'
import type { PlainValue } from '../program/values.ts'

const mapFields = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]))

const int32Table = <Name extends string>(table: PlainTable<Name>): Record<Name, Int32Array> =>
  mapFields<readonly number[], Int32Array>(table, (column) => new Int32Array(column))

/** The tables that pools run on: typed arrays, with the game's functions and assets in place of their names. */
export function readProgram(
  program: ProgramData,
  nodes: ReadonlyMap<string, NodeDefinition<never>>,
  assetFor: (node: number, id: string, kind?: string) => unknown,
): Tables {
  const variables = program.variables.map((fields) => new Variable(...fields))
  function read(value: PlainValue, node = -1): unknown {
    if (typeof value !== 'object' || value === null) return value ?? undefined
    if (value[0] === 'number') return Number(value[1])
    if (value[0] === 'variable') return variables[value[1]]
    if (value[0] === 'asset') return assetFor(node, ...value[1])
    if (value[0] === 'record') return Object.fromEntries(value[1].map(([name, field]) => [name, read(field, node)]))
    const items = value[1].map((item) => read(item, node))
    return value[0] === 'list' ? items : literalVector(items as number[])
  }
  const { name, info, isComposite, steps, terms, privateKeys, places } = program
  const keys = program.keys.map((key) => variables[key])
  return {
    name,
    nodes: {
      ...int32Table(program.nodes),
      info: info.map(({ id, type, label, tree, depth }) => Object.freeze({ id, type, label, tree, depth })),
      isComposite,
    },
    lanes: int32Table(program.lanes),
    steps: { ...int32Table(steps), op: new Uint8Array(steps.op), proceedOn: new Uint8Array(steps.proceedOn) },
    terms: {
      ...int32Table(terms),
      op: new Uint8Array(terms.op),
      constant: new Float64Array(program.constants.map((value) => read(value) as number)),
    },
    calls: program.calls.map(({ node, type, engine, params, state }) => ({
      node,
      type,
      definition: engine ? ENGINE_CALLS[engine] : nodes.get(type)!,
      params: read(params, node) as Call['params'],
      state: read(state) as Call['state'],
    })),
    columns: program.columns.map((column) => ({ ...column, initial: read(column.initial) as Stored })),
    named: mapFields(program.named, (columns) => new Map(columns)) as unknown as NamedColumns,
    keys: new Map(keys.map((key) => [key.name, key])),
    keyColumns: columnsOfKeys(keys),
    privateKeys,
    places,
  }
}
