import type { NodeDefinition } from '../program/definitions/definition.ts'
import type { Expression, Names } from './expressions/expression.ts'
import { applyFunction, FUNCTION_NAMES, type FunctionName } from './expressions/functions.ts'
import { refuseStore } from '../program/engine-calls.ts'
import { storeNumber } from './expressions/store.ts'
import type { KeyType } from '../base/document.ts'
import { blankValue } from '../base/value-types.ts'
import type { Reporter } from '../format/reporter.ts'
import { countOf, quote } from '../base/wording.ts'
import type { ColumnList, Variable } from '../program/columns.ts'
import type { Call } from '../program/tables.ts'
import { ask, join, read, TermOp, write, type Term } from '../program/terms.ts'
import type { Assets } from './assets.ts'
import type { Catalog } from './catalog.ts'
import type { KeyScope } from './key-scope.ts'
import { readParams, takesAnyParams } from './read-params.ts'

/** Collects a tree's uses of registered nodes: as nodes, and as calls inside expressions. */
export class CallList {
  readonly all: Call[] = []
  /** The functions that expressions call. A condition of the same name would have hidden one. */
  readonly functions = new Set<string>()
  /** By node. Its expressions may make several calls, even of one condition. */
  private readonly counts = new Map<number, number>()
  private checked: Variable | undefined

  constructor(
    private readonly catalog: Catalog,
    private readonly columns: ColumnList,
    private readonly assets: Assets,
  ) {}

  add(node: number, type: string, definition: NodeDefinition<never>, params: Call['params']): number {
    const earlier = this.counts.get(node) ?? 0
    // Saves identify a call's state by this count, so the check of an argument must not add to it.
    if (definition !== refuseStore) this.counts.set(node, earlier + 1)
    const owner = definition.kind === 'condition' || definition.kind === 'service' ? `call ${earlier} ${type}` : 'state'
    const fields = Object.entries(definition.state).map(([name, declared]): [string, Variable] => {
      const [type, points] = declared === 'child' ? (['i32', 'atChild'] as const) : [declared]
      const meaning = { node, role: `${owner} ${name}`, points }
      return [name, this.columns.addVariable(meaning, name, { type, values: [], initial: blankValue(type) }, 'agent')]
    })
    return this.all.push({ node, type, definition, params, state: Object.fromEntries(fields) }) - 1
  }

  /** What names mean in the params of one node. */
  namesAt(node: number, type: string, keys: KeyScope): Names {
    const names: Names = {
      key: (name, report) =>
        this.catalog.findRegistered(name)?.kind === 'condition' && !keys.has(name)
          ? report.error(`${quote(name)} is a condition, not a key. Call it, as in ${name}().`)
          : keys.find(name, report),
      call: (name, args, kind, report) => {
        const definition = this.catalog.findRegistered(name)
        if (definition?.kind === kind) return this.callWith(node, name, definition, args, names, report)
        if (definition) return report.error(`${quote(name)} is no ${kind}, so it cannot be called here.`)
        const functions = kind === 'condition' ? FUNCTION_NAMES : []
        if (functions.includes(name)) {
          this.functions.add(name)
          return applyFunction(name as FunctionName, args, names, report)
        }
        const known = [...this.catalog.namesOfKind(kind), ...functions]
        const standIn = this.catalog.standIn(kind, `No ${kind} is named ${quote(name)}.`, name, known, report)
        return standIn && this.callWith(node, name, standIn, args, names, report)
      },
      asset: (id, kind, report) => this.assets.resolve(id, kind, report),
      event: (name) => read(this.columns.withName('pendingEvent', name)),
      invoke: (definition, params) => ask(this.add(node, type, definition, params)),
      scratch: () => (this.checked ??= this.addScratch('value', 'f64')),
    }
    return names
  }

  private addScratch(name: string, type: KeyType): Variable {
    return this.columns.addVariable({ role: 'scratch' }, name, { type, values: [], initial: [0] }, 'scratch')
  }

  private callWith(
    node: number,
    name: string,
    definition: NodeDefinition<never>,
    args: readonly Expression[],
    names: Names,
    report: Reporter,
  ): Expression | undefined {
    const declared = Object.entries(definition.params)
    if (args.length > declared.length && !takesAnyParams(definition.params)) {
      return report.error(`${name}() takes ${countOf(declared.length, 'argument')}, but is given ${args.length}.`)
    }

    // A computed argument is stored in a scratch column just before the call, and read from there like a key.
    const terms: Term[] = []
    const given = declared.slice(0, args.length).map(([param, { type }], index): [string, unknown] => {
      const arg = args[index]
      if (arg.key || arg.literal !== undefined || !('term' in arg)) return [param, arg.key ?? arg.literal]
      const held = arg.type === 'boolean' ? 'bool' : type === 'integer' ? 'i32' : 'f64'
      const scratch = this.addScratch(`argument ${index + 1}`, held)
      terms.push(held === 'i32' ? storeNumber(scratch, arg.term, names) : write(scratch.column, arg.term))
      return [param, scratch]
    })
    const params = readParams(definition.params, Object.fromEntries(given), names, report.at(`${name}()`))
    return (
      params && { type: 'boolean', term: join(TermOp.Then, [...terms, ask(this.add(node, name, definition, params))]) }
    )
  }
}
