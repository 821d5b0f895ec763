import { Catalog } from '../catalog.ts'
import type { NodeDefinitions } from '../../program/definitions/definition.ts'
import { FORMAT_VERSION, type Document, type DocumentNode } from '../../base/document.ts'
import { checkOptions } from '../../base/options.ts'
import { quote } from '../../base/wording.ts'
import type * as builtIns from '../nodes/index.ts'
import type { Checked, Declarations, Inputs } from './builder-types.ts'

/** A node and its descendants. A branch can be used in several places, and each use gets its own nodes. */
export interface Branch {
  /** Sets a node's id, label or position. Without an id, a node is named by its type and a count. */
  with(fields: Partial<Pick<DocumentNode, 'id' | 'label' | 'position'>>): Branch
}

class BuiltBranch implements Branch {
  constructor(
    readonly node: Omit<DocumentNode, 'id' | 'children'> & { id?: string },
    readonly children: readonly BuiltBranch[],
  ) {}

  with(fields: Parameters<Branch['with']>[0]): Branch {
    checkOptions('with', fields, ['id', 'label', 'position'])
    return new BuiltBranch({ ...this.node, ...fields }, this.children)
  }
}

type Children<Kind> = Kind extends 'composite' ? Branch[] : Kind extends 'decorator' ? [child: Branch] : []

type WithParams<P, Kind, Keys, Callable> = <const Given extends Inputs<P, Keys>>(
  params: Checked<Given, P, Keys, Callable> extends Given ? Given : Checked<Given, P, Keys, Callable>,
  ...children: Children<Kind>
) => Branch

type Maker<Type, Keys, Callable> = Type extends { params: infer P; kind: infer Kind }
  ? {} extends Inputs<P, Keys>
    ? ((...children: Children<Kind>) => Branch) & WithParams<P, Kind, Keys, Callable>
    : WithParams<P, Kind, Keys, Callable>
  : never

type CallableOf<Nodes> = {
  [Name in keyof Nodes]: Nodes[Name] extends { kind: 'condition' | 'service' } ? Name : never
}[keyof Nodes]

type Types<Nodes> = Nodes & Omit<typeof builtIns, keyof Nodes>

/** A function for each node type. It takes the node's params, which may be left out if none is required, and then its children. */
export type Makers<Nodes, Keys> = {
  [Name in keyof Types<Nodes>]: Maker<Types<Nodes>[Name], Keys, CallableOf<Nodes>>
} & {
  subtree(
    params: { tree: string } & Record<
      string,
      string | number | boolean | readonly number[] | { key: keyof Keys } | { x: number }
    >,
  ): Branch
}

function flatten(root: Branch): DocumentNode[] {
  const given = new Set<string | undefined>()
  for (const open = [root]; open.length > 0;) {
    const branch: unknown = open.pop()
    if (!(branch instanceof BuiltBranch))
      throw new TypeError(`Expected a node from the builder, but got ${quote(branch)}.`)
    given.add(branch.node.id)
    open.push(...branch.children)
  }
  const counts = new Map<string, number>()
  function freshId(type: string): string {
    const count = (counts.get(type) ?? 0) + 1
    counts.set(type, count)
    const id = count === 1 ? type : `${type}-${count}`
    return given.has(id) ? freshId(type) : id
  }
  const nodes: DocumentNode[] = []
  function add({ node, children }: BuiltBranch): string {
    const added: DocumentNode = { id: node.id ?? freshId(node.type), ...node }
    nodes.push(added)
    if (children.length > 0) added.children = children.map(add)
    return added.id
  }
  add(root as BuiltBranch)
  return nodes
}

/** Builds a tree's document in code. A wrong node name, param or key is a type error. */
export function buildTree<Nodes extends NodeDefinitions = {}, const Keys extends Declarations = {}>(
  options: { name: string; description?: string; nodes?: Nodes; blackboard?: Keys },
  build: (make: Makers<Nodes, Keys>) => Branch,
): Document {
  checkOptions('buildTree', options, ['name', 'description', 'nodes', 'blackboard'])
  const { nodes, ...head } = options
  const makers = Array.from(new Catalog(nodes ?? {}).names(), (type) => [
    type,
    (...args: unknown[]): Branch => {
      const hasParams = args.length > 0 && !(args[0] instanceof BuiltBranch)
      const params = hasParams ? { params: args.shift() as DocumentNode['params'] } : {}
      return new BuiltBranch({ type, ...params }, args as BuiltBranch[])
    },
  ])
  const flat = flatten(build(Object.fromEntries(makers) as Makers<Nodes, Keys>))
  return { version: FORMAT_VERSION, ...head, root: flat[0].id, nodes: flat }
}
