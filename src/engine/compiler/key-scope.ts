import { describeType, sameType, type Key } from '../base/value-types.ts'
import { readKeyValue } from '../format/read-key.ts'
import type { Reporter } from '../format/reporter.ts'
import { isRecord } from '../base/json.ts'
import { quote } from '../base/wording.ts'
import type { ColumnList, Variable } from '../program/columns.ts'
import type { PrivateKey } from '../program/tables.ts'
import type { LinkedDocument, LinkedNode } from '../format/structure.ts'

/** The name in `{ "key": name }`. */
export const referencedKey = (raw: unknown): string | undefined =>
  isRecord(raw) && typeof raw.key === 'string' && Object.keys(raw).length === 1 ? raw.key : undefined

/** A key of these types is often an option that a `subtree` node leaves blank on purpose. */
const OPTION_TYPES = new Set<unknown>(['bool', 'enum', 'string', 'entity', 'object'])

/** What key names mean in the main tree, or in one use of a subtree. */
export class KeyScope {
  private readonly variables = new Map<string, Variable | undefined>()
  private readonly used = new Set<string>()
  /** The keys that begin without a value, each with the `subtree` node that could have given one. */
  private readonly blanks = new Map<string, Reporter>()

  /** The keys that the `subtree` node neither maps nor gives a value. */
  private readonly unmapped: PrivateKey[] = []

  private constructor(
    private readonly columns: ColumnList,
    /** The keys that game code can reach. */
    readonly exposed: Map<string, Variable>,
  ) {}

  static ofMain(main: LinkedDocument, columns: ColumnList): KeyScope {
    const scope = new KeyScope(columns, new Map())
    for (const [name, key] of main.keys) scope.variables.set(name, key && scope.expose(name, key, main))
    return scope
  }

  /**
   * The scope for one use of a subtree. A key is the caller's if the use maps it, the world's if it is not per agent,
   * and otherwise private to the use.
   */
  enter(use: LinkedNode, node: number, subtree: LinkedDocument): KeyScope {
    const inner = new KeyScope(this.columns, this.exposed)
    for (const [name, raw] of Object.entries(use.node.params ?? {})) {
      if (name === 'tree') continue
      const report = use.report.at('params', name)
      const key = subtree.keys.get(name)
      if (key) inner.variables.set(name, this.map(node, name, key, raw, report))
      else if (!subtree.keys.has(name)) {
        const suggestion = report.suggest(name, subtree.keys.keys())
        report.error(`The tree ${quote(subtree.document.name)} has no key ${quote(name)}.${suggestion}`)
      }
    }
    for (const [name, key] of subtree.keys) {
      if (inner.variables.has(name)) continue
      const isPrivate = key?.scope === 'agent'
      const mayBeEmpty = OPTION_TYPES.has(key?.type) && !this.has(name)
      const hasDefault = subtree.document.blackboard?.[name]?.default != null
      if (isPrivate && !hasDefault && !mayBeEmpty) inner.blanks.set(name, use.report)
      if (isPrivate) inner.unmapped.push({ name, type: key.type, tree: subtree.document.name, use: use.node.id })
      inner.variables.set(
        name,
        isPrivate
          ? this.columns.addVariable({ node, role: `key ${name}` }, name, key, 'agent')
          : key && this.expose(name, key, subtree),
      )
    }
    return inner
  }

  /** The keys that nodes have named, but that got neither a value from the subtree's use nor a default. */
  unsupplied(): { key: Variable; report: Reporter }[] {
    return [...this.blanks]
      .filter(([name]) => this.used.has(name))
      .map(([name, report]) => ({ key: this.variables.get(name)!, report }))
  }

  /** The unmapped keys that nodes have named. */
  privateKeys(): PrivateKey[] {
    return this.unmapped.filter(({ name }) => this.used.has(name))
  }

  has(name: string): boolean {
    return this.variables.has(name)
  }

  find(name: string, report: Reporter): Variable | undefined {
    this.used.add(name)
    if (this.variables.has(name)) return this.variables.get(name)
    const isEnumValue = [...this.variables.values()].some((key) => key?.values.includes(name))
    const mend = isEnumValue
      ? ` For the enum's value, write '${name}' in quotes.`
      : report.suggest(name, this.variables.keys()) || ' Declare it under "blackboard".'
    return report.error(`The blackboard has no key ${quote(name)}.${mend}`)
  }

  private map(node: number, name: string, key: Key, raw: unknown, report: Reporter): Variable | undefined {
    const outerName = referencedKey(raw)
    if (outerName === undefined) {
      const initial = readKeyValue(raw, key, report)
      // The value is part of the role, so that a designer's change to it reaches the agents that are running.
      const role = `given ${JSON.stringify(initial)} ${name}`
      return initial && this.columns.addVariable({ node, role }, name, { ...key, initial }, 'agent')
    }
    const outer = this.find(outerName, report)
    if (!outer || sameType(outer, key)) return outer
    return report.error(
      `${quote(name)} needs a key of type ${describeType(key)}, but ${quote(outerName)} is ${describeType(outer)}.`,
    )
  }

  private expose(name: string, key: Key, linked: LinkedDocument): Variable | undefined {
    const variable = this.exposed.get(name) ?? this.columns.addVariable({ role: `key ${name}` }, name, key, key.scope)
    this.exposed.set(name, variable)
    if (variable.scope !== key.scope || !sameType(variable, key)) {
      const [here, there] = [key, variable].map((each) => `${each.scope} ${describeType(each)}`)
      return linked.report
        .at('blackboard', name)
        .error(`${quote(name)} is ${here} here, but ${there} in a tree that runs with this one.`)
    }
    if (key.scope !== 'agent' && linked.document.blackboard?.[name]?.default != null)
      this.giveDefault(variable, key, linked)
    return variable
  }

  /** The outermost tree that gives a group or shared key a default decides it. */
  private giveDefault({ name, column, width }: Variable, { initial }: Key, { document, report }: LinkedDocument): void {
    const columns = this.columns.all.slice(column, column + width)
    const [{ defaultFrom }] = columns
    if (defaultFrom === undefined) {
      for (const [part, each] of columns.entries())
        Object.assign(each, { initial: initial[part], defaultFrom: document.name })
    } else if (columns.some((each, part) => each.initial !== initial[part])) {
      report
        .at('blackboard', name, 'default')
        .warning(`This default has no effect, since the tree ${quote(defaultFrom)} gives ${quote(name)} another.`)
    }
  }
}
