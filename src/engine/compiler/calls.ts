import type { NodeDefinition } from '../definitions/definition.ts'
import type { Names } from '../expressions/compile-expression.ts'
import type { Expression } from '../expressions/expression.ts'
import { blankValue } from '../format/read-key.ts'
import type { Reporter } from '../format/reporter.ts'
import { countOf, quote } from '../format/wording.ts'
import type { ColumnList, Variable } from '../program/columns.ts'
import type { Call } from '../program/tables.ts'
import { ask, join, TermOp, write, type Term } from '../program/terms.ts'
import type { Catalog } from './catalog.ts'
import type { KeyScope } from './key-scope.ts'
import { ANY_PARAMS, readParams } from './read-params.ts'

/** Collects a tree's uses of registered nodes: as nodes, and as calls inside expressions. */
export class CallList {
  readonly all: Call[] = []

  constructor(
    private readonly catalog: Catalog,
    private readonly columns: ColumnList,
  ) {}

  add(node: number, type: string, definition: NodeDefinition<never>, params: Call['params']): number {
    const fields = Object.entries(definition.state).map(([name, type]): [string, Variable] => [
      name,
      this.columns.addVariable(name, { type, values: [], initial: blankValue(type) }, 'agent'),
    ])
    return this.all.push({ node, type, definition, params, state: Object.fromEntries(fields) }) - 1
  }

  /** What names mean in the params of one node. */
  namesAt(node: number, keys: KeyScope): Names {
    const names: Names = {
      key: (name, report) =>
        this.catalog.findRegistered(name)?.kind === 'condition' && !keys.has(name)
          ? report.error(`${quote(name)} is a condition, not a key. Call it, as in ${name}().`)
          : keys.find(name, report),
      call: (name, args, report) => this.askCondition(node, name, args, names, report),
    }
    return names
  }

  private askCondition(
    node: number,
    name: string,
    args: readonly Expression[],
    names: Names,
    report: Reporter,
  ): Expression | undefined {
    const definition = this.catalog.findRegistered(name)
    if (!definition) {
      return report.error(`No condition is named ${quote(name)}.${report.suggest(name, this.catalog.conditionNames())}`)
    }
    if (definition.kind !== 'condition')
      return report.error(`${quote(name)} is no condition, so an expression cannot call it.`)
    const declared = Object.entries(definition.params)
    if (args.length > declared.length && definition.params !== ANY_PARAMS) {
      return report.error(`${name}() takes ${countOf(declared.length, 'argument')}, but is given ${args.length}.`)
    }

    // A computed argument is stored in a scratch column just before the call, and read from there like a key.
    const terms: Term[] = []
    const given = declared.slice(0, args.length).map(([param, { type }], index): [string, unknown] => {
      const arg = args[index]
      if (arg.key || arg.literal !== undefined || !('term' in arg)) return [param, arg.key ?? arg.literal]
      const held = arg.type === 'boolean' ? 'bool' : type === 'integer' ? 'i32' : 'f64'
      const scratch = this.columns.addVariable(
        `argument ${index + 1}`,
        { type: held, values: [], initial: [0] },
        'scratch',
      )
      terms.push(write(scratch.column, arg.term))
      return [param, scratch]
    })
    const params = readParams(definition.params, Object.fromEntries(given), names, report.at(`${name}()`))
    return (
      params && { type: 'boolean', term: join(TermOp.Then, [...terms, ask(this.add(node, name, definition, params))]) }
    )
  }
}
