import { isLiteralVector } from '../base/vectors.ts'
import { Variable } from '../program/columns.ts'
import { ENGINE_CALLS, type EngineCall } from '../program/engine-calls.ts'
import { PROGRAM_VERSION, type PlainCall, type PlainTable, type ProgramData } from '../program/program.ts'
import { signatureOf } from '../program/signature.ts'
import type { Call } from '../program/tables.ts'
import type { PlainValue } from '../program/values.ts'
import type { Flattened } from './lower.ts'

/** Stands for an asset in a call's params, until the program is linked. */
export class AssetUse {
  constructor(
    readonly id: string,
    readonly kind: string | undefined,
  ) {}
}

const ENGINE_NAMES = new Map<unknown, EngineCall>(
  Object.entries(ENGINE_CALLS).map(([name, definition]) => [definition, name as EngineCall]),
)

const plainTable = <Name extends string>(table: Record<Name, Iterable<number>>): PlainTable<Name> =>
  Object.fromEntries(
    Object.entries<Iterable<number>>(table).map(([name, column]) => [name, Array.from(column)]),
  ) as unknown as PlainTable<Name>

/** Makes values plain, and numbers the variables among them. */
class ValueWriter {
  readonly variables = new Map<Variable, number>()

  numberOf(variable: Variable): number {
    if (!this.variables.has(variable)) this.variables.set(variable, this.variables.size)
    return this.variables.get(variable)!
  }

  readonly write = (value: unknown): PlainValue => {
    if (Object.is(value, -0)) return ['number', '-0']
    if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)]
    if (typeof value !== 'object' || value === null) return (value ?? null) as PlainValue
    if (value instanceof Variable) return ['variable', this.numberOf(value)]
    if (value instanceof AssetUse) return ['asset', value.kind === undefined ? [value.id] : [value.id, value.kind]]
    if (Array.isArray(value)) return ['list', value.map(this.write)]
    if (isLiteralVector(value)) return ['vector', Object.values(value).map(this.write)]
    return ['record', Object.entries(value).map(([name, field]) => [name, this.write(field)] as const)]
  }
}

export function toProgram({ tables, origin, functions }: Flattened, sources: ProgramData['sources']): ProgramData {
  const values = new ValueWriter()
  const { info, isComposite, ...nodes } = tables.nodes
  const { constant, ...terms } = tables.terms
  const keys = Array.from(tables.keys.values(), (key) => values.numberOf(key))
  const plainCall = ({ node, type, definition, params, state }: Call): PlainCall => ({
    node,
    type,
    engine: ENGINE_NAMES.get(definition),
    params: values.write(params),
    state: values.write(state),
  })
  const calls = tables.calls.map(plainCall)
  const called = new Map(
    tables.calls.flatMap(({ type, definition }) => (ENGINE_NAMES.has(definition) ? [] : [[type, definition]])),
  )
  const builtIns = info.map(({ type }) => type).filter((type) => !origin.catalog.findRegistered(type))
  return {
    programVersion: PROGRAM_VERSION,
    name: tables.name,
    sources,
    info,
    isComposite,
    nodes: plainTable(nodes),
    lanes: plainTable(tables.lanes),
    steps: plainTable(tables.steps),
    terms: plainTable(terms),
    constants: Array.from(constant, values.write),
    calls,
    columns: tables.columns.map((column) => ({ ...column, initial: values.write(column.initial) })),
    named: Object.fromEntries(
      Object.entries(tables.named).map(([kind, columns]) => [kind, [...columns]]),
    ) as unknown as ProgramData['named'],
    variables: Array.from(values.variables.keys(), (each) => [
      each.name,
      each.type,
      each.values,
      each.scope,
      each.column,
    ]),
    keys,
    privateKeys: tables.privateKeys,
    signatures: Array.from(called, ([name, definition]) => [name, signatureOf(definition)]),
    builtIns: [...new Set([...builtIns, ...functions])],
  }
}
