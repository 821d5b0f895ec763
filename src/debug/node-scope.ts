import { CallList, readParams, type Names } from '../engine/compiler/index.ts'
import type { Key } from '../engine/base/index.ts'
import { ProblemList, Reporter } from '../engine/format/index.ts'
import {
  ColumnList,
  Variable,
  type Column,
  type ColumnScope,
  type Meaning,
  type Term,
} from '../engine/program/index.ts'
import type { Pool } from '../engine/runtime/index.ts'
import { Formula } from './formula.ts'
import { loweringOf } from './lowering.ts'

/** Goes on from a tree's columns. A condition that the node itself calls keeps its state. */
class FurtherColumns extends ColumnList {
  override readonly all: Column[]

  constructor(columns: readonly Column[]) {
    super()
    this.all = [...columns]
  }

  override addVariable(meaning: Meaning, name: string, key: Omit<Key, 'scope'>, scope: ColumnScope): Variable {
    const known = this.all.findIndex(({ node, role }) => node === meaning.node && role === meaning.role)
    if (scope === 'scratch' || known < 0) return super.addVariable(meaning, name, key, scope)
    return new Variable(name, key.type, key.values, scope, known)
  }
}

/** Compiles expressions as if they stood in one node of a running tree. */
export class NodeScope {
  readonly columns: ColumnList
  readonly names: Names
  private readonly calls: CallList

  constructor(
    private readonly pool: Pool,
    node: number,
  ) {
    const { catalog, assets, nodes } = loweringOf(pool.compiled)
    this.columns = new FurtherColumns(pool.tables.columns)
    this.calls = new CallList(catalog, this.columns, assets)
    this.names = this.calls.namesAt(node, nodes[node].written.type, nodes[node].keys)
  }

  /** Throws if it is wrong. */
  compile(written: unknown, result: 'boolean' | 'number'): Term {
    const problems = new ProblemList()
    const params = { when: { type: 'expression', result } } as const
    const checked = readParams(params, { when: written }, this.names, new Reporter(problems, {}))
    if (problems.failed) throw new Error(problems.all.map(({ message }) => message).join(' '))
    return checked!.when as Term
  }

  formulaOf(term: Term): Formula {
    return new Formula(this.pool, term, this.calls.all, this.columns.all)
  }
}
