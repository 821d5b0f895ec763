import { describeType, sameType } from '../../base/value-types.ts'
import { quote } from '../../base/wording.ts'
import type { Column, Variable } from '../../program/columns.ts'
import type { Tables } from '../../program/tables.ts'

interface Declaration {
  key: Variable
  tree: string
  columns: readonly Column[]
}

export const hasSameDefault = (a: readonly Column[], b: readonly Column[]): boolean =>
  a.every(({ initial }, part) => initial === b[part].initial)

const declarationsIn = ({ name: tree, keys, columns }: Tables): Declaration[] =>
  [...keys.values()]
    .filter(({ scope }) => scope !== 'agent')
    .map((key) => ({ key, tree, columns: columns.slice(key.column, key.column + key.width) }))

const roleOf = ({ columns }: Declaration): string => columns[0].role

function checkAgreement(here: Declaration, there: Declaration): void {
  const name = quote(here.key.name)
  if (here.key.scope !== there.key.scope || !sameType(here.key, there.key)) {
    const [one, other] = [here, there].map(
      ({ key, tree }) => `${key.scope} ${describeType(key)} in the tree ${quote(tree)}`,
    )
    throw new TypeError(`The key ${name} is ${one}, but ${other}.`)
  }
  const [one, other] = [here, there].map(({ columns }) => columns[0].defaultFrom)
  if (one === undefined || other === undefined || hasSameDefault(here.columns, there.columns)) return
  throw new TypeError(
    `The ${here.key.scope} key ${name} has one default in the tree ${quote(one)}, and another in the tree ` +
      `${quote(other)}. Make them the same, or give it in one tree only.`,
  )
}

/** The group and shared keys of the trees that run in one world. It throws if two trees disagree about a key. */
export class Declarations {
  /** By role: a declaration that gives the default, if any does. */
  private readonly leading = new Map<string, Declaration>()

  static of(trees: Iterable<Tables>): Declarations {
    const declarations = new Declarations()
    for (const tables of trees) declarations.add(tables)
    return declarations
  }

  add(tables: Tables): void {
    const declarations = declarationsIn(tables)
    for (const declaration of declarations)
      checkAgreement(declaration, this.leading.get(roleOf(declaration)) ?? declaration)
    for (const declaration of declarations)
      if (!this.hasDefault(roleOf(declaration))) this.leading.set(roleOf(declaration), declaration)
  }

  hasDefault(role: string): boolean {
    return this.leading.get(role)?.columns[0].defaultFrom !== undefined
  }
}
