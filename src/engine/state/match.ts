import { canCarry } from '../runtime/blackboard/carry-values.ts'
import type { Meaning } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import { blueprintOf, childrenIn, type Blueprint } from './blueprint.ts'

export const NONE = -1

/** A node's name is its id in its file, within the use of a subtree that brought that file in. */
function namesIn({ nodes }: Blueprint, nameOfUse: (use: number) => number): (node: number) => string {
  const uses: number[] = []
  for (const { parent, tree } of nodes)
    uses.push(parent < 0 ? NONE : nodes[parent].tree === tree ? uses[parent] : parent)
  return (node) =>
    JSON.stringify([uses[node] === NONE ? 'main' : nameOfUse(uses[node]), nodes[node].tree, nodes[node].id])
}

/** By node, for the game's own nodes: the former names of its type. */
const formerTypesIn = ({ calls, nodes }: Tables): Map<number, readonly string[]> =>
  new Map(
    calls
      .filter(({ node, type }) => nodes.info[node].type === type)
      .map(({ node, definition }) => [node, definition.formerNames]),
  )

/** By column: the roles that a condition's or a service's state had under its former names. */
function formerRolesIn({ calls, columns }: Tables): Map<number, string[]> {
  const roles = new Map<number, string[]>()
  for (const { definition, state } of calls) {
    for (const [field, { column, width }] of Object.entries(state)) {
      const call = /^call \d+/.exec(columns[column].role)?.[0]
      const former = call ? definition.formerNames.map((type) => `${call} ${type} ${field}`) : []
      for (let part = 0; part < width; part++) roles.set(column + part, former)
    }
  }
  return roles
}

/** Maps the nodes and columns of one revision of a tree to those of another. */
export class Match {
  readonly to: Blueprint
  readonly isIdentity: boolean
  /** For each old node, the new one of the same id and type, which may have been renamed since. */
  readonly nodes: number[] = []
  /** For each old node, whether it can stay started: its ancestors are the same, and it needs no state that is new. */
  readonly isKept: boolean[] = []
  /** For each new column, the old one that means the same. */
  readonly columns: number[]
  readonly oldChildren: number[][]
  readonly newChildren: number[][]
  /** For each new node, its place among its parent's children. */
  readonly newPlaces: number[] = []

  constructor(
    readonly from: Blueprint,
    readonly tables: Tables,
  ) {
    const to = (this.to = blueprintOf(tables))
    this.isIdentity = JSON.stringify(from) === JSON.stringify(to)
    this.oldChildren = childrenIn(from)
    this.newChildren = childrenIn(to)
    for (const children of this.newChildren)
      for (const [place, child] of children.entries()) this.newPlaces[child] = place
    this.matchNodes()
    this.columns = this.isIdentity ? [...to.columns.keys()] : this.matchColumns()

    const isNewState = ({ role }: Meaning, column: number): boolean =>
      role.startsWith('state ') && this.columns[column] === NONE
    const misfits = new Set(to.columns.filter(isNewState).map(({ node }) => node))
    const [calledBefore, calledNow] = [from, to].map(
      ({ lanes }) =>
        new Set(lanes.flatMap(({ steps }) => steps.filter(({ role }) => role === 'call').map(({ node }) => node))),
    )
    for (const [old, { parent }] of from.nodes.entries()) {
      const node = this.nodes[old]
      const fits = node !== NONE && !misfits.has(node) && calledBefore.has(old) === calledNow.has(node)
      const above = parent < 0 ? NONE : this.isKept[parent] ? this.nodes[parent] : undefined
      this.isKept.push(fits && to.nodes[node].parent === above)
    }
  }

  /** Where an old node's child is now among the children of its counterpart. */
  placeOfChild(old: number, place: number): number {
    const child = this.nodes[this.oldChildren[old][place]] ?? NONE
    return child !== NONE && this.to.nodes[child].parent === this.nodes[old] ? this.newPlaces[child] : NONE
  }

  private matchNodes(): void {
    const { from, to } = this
    const newName = namesIn(to, (use) => use)
    const oldName = namesIn(from, (use) => this.nodes[use])
    const byName = new Map(to.nodes.map((_, node) => [newName(node), node]))
    const formerTypes = formerTypesIn(this.tables)
    for (const [old, { type }] of from.nodes.entries()) {
      const node = byName.get(oldName(old)) ?? NONE
      const isSameType = to.nodes[node]?.type === type || formerTypes.get(node)?.includes(type)
      this.nodes.push(isSameType ? node : NONE)
    }
  }

  private matchColumns(): number[] {
    const { from, to } = this
    const nameOf = ({ node, role, child, part }: Meaning): string => JSON.stringify([node, role, child, part])
    const byName = new Map<string, number>()
    for (const [column, meaning] of from.columns.entries()) {
      const { node: old, child, role } = meaning
      if (role === 'mark' || role === 'scratch' || (old !== undefined && this.nodes[old] === NONE)) continue
      const node = old === undefined ? old : this.nodes[old]
      byName.set(
        nameOf({ ...meaning, node, child: child === undefined ? child : this.placeOfChild(old!, child) }),
        column,
      )
    }
    const formerRoles = formerRolesIn(this.tables)
    return to.columns.map((meaning, index) => {
      const roles = [meaning.role, ...(formerRoles.get(index) ?? [])]
      const column =
        roles.map((role) => byName.get(nameOf({ ...meaning, role }))).find((old) => old !== undefined) ?? NONE
      return column !== NONE && canCarry(from.columns[column], meaning) ? column : NONE
    })
  }
}
