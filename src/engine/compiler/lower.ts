import {
  CHILD_COUNTS,
  type ChildCount,
  type NodeDefinition,
  type NodeDescription,
} from '../program/definitions/definition.ts'
import type { DocumentNode } from '../base/document.ts'
import { blankValue } from '../base/value-types.ts'
import { MAX_TREE_DEPTH } from '../format/limits.ts'
import type { Reporter } from '../format/reporter.ts'
import { countOf, quote } from '../base/wording.ts'
import { receiveEvents } from './nodes/events.ts'
import { assemble } from './assemble.ts'
import { ColumnList, columnsOfKeys } from '../program/columns.ts'
import { step, StepOp, test, type Flow } from '../program/flow.ts'
import type { NodeInfo, Tables } from '../program/tables.ts'
import { ask, FALSE, type Term } from '../program/terms.ts'
import type { Assets } from './assets.ts'
import { CallList } from './calls.ts'
import { SUBTREE } from '../format/subtree.ts'
import type { Catalog } from './catalog.ts'
import { warnOfDeadBranches } from './dead-branches.ts'
import { KeyScope } from './key-scope.ts'
import type { Library } from '../format/library.ts'
import { isHold, withPatience } from './patience.ts'
import { readParams } from './read-params.ts'
import type { LinkedDocument, LinkedNode } from '../format/structure.ts'
import { warnOfTraps, type Outline } from './traps.ts'
import { warnOfUnsuppliedKeys } from './unsupplied-keys.ts'

/** What one node was lowered from. A subtree's use has no definition. */
export interface NodeOrigin extends Partial<Pick<Outline, 'definition' | 'params'>> {
  written: DocumentNode
  keys: KeyScope
}

/** What the tables were made from. Only a debugger reads it. */
export interface Origin {
  flow: Flow
  nodes: readonly NodeOrigin[]
  catalog: Catalog
  assets: Assets
}

interface Place {
  tree: string
  keys: KeyScope
  depth: number
  parent: number
  /** The parent, if it is to go on at this child when a reload replaces that. */
  door?: number
  parentType: NodeDescription<unknown> | undefined
}

interface Lowered {
  flow: Flow
  waker?: Term
  outline: Outline
}

/** Stands in for a node that was reported as faulty, so that the rest of the tree is still checked. */
const FAULTY = test(FALSE)

const faulty = (linked: LinkedNode): Lowered => ({
  flow: FAULTY,
  outline: { linked, definition: undefined, params: undefined, children: [] },
})

function hasChildCount({ node, report }: LinkedNode, { min, max }: ChildCount): boolean {
  const count = node.children?.length ?? 0
  if (count >= min && count <= max) return true
  const [bound, limit] = min === max ? ['exactly', min] : count < min ? ['at least', min] : ['at most', max]
  const wanted = max === 0 ? 'no children' : `${bound} ${countOf(limit, 'child', 'children')}`
  const mend = max === 1 && count > 1 ? ' Put them under a sequence or a selector.' : ''
  report.at('children').error(`${quote(node.type)} takes ${wanted}, but this node has ${count}.${mend}`)
  return false
}

/** Walks a tree in pre-order, inlining subtrees, checking each node and turning it into a flow. */
class Lowerer {
  readonly columns = new ColumnList()
  readonly calls: CallList
  readonly parents: number[] = []
  readonly info: NodeInfo[] = []
  readonly isComposite: boolean[] = []
  readonly reporters: Reporter[] = []
  readonly origins: NodeOrigin[] = []
  /** The last node, in pre-order, that has a Hold step. */
  private lastHold = -1

  constructor(
    private readonly catalog: Catalog,
    private readonly library: Library,
    assets: Assets,
  ) {
    this.calls = new CallList(catalog, this.columns, assets)
  }

  lower(linked: LinkedNode, place: Place): Lowered {
    const { id, type, label } = linked.node
    if (place.depth === MAX_TREE_DEPTH) {
      linked.report.error(`With its subtrees inlined, the tree is over the limit of ${MAX_TREE_DEPTH} nodes deep.`)
      return faulty(linked)
    }
    const node = this.info.push(Object.freeze({ id, type, label, tree: place.tree, depth: place.depth })) - 1
    this.parents.push(place.parent)
    this.reporters.push(linked.report)
    this.origins.push({ written: linked.node, keys: place.keys })
    const lowered = this.lowerBody(linked, node, place)
    const addColumn = (): number => this.columns.add({ node, role: 'awaited' }, 'u8')
    const body = this.lastHold > node ? withPatience(lowered.flow, addColumn) : lowered.flow
    if (isHold(body)) this.lastHold = Math.max(this.lastHold, node)
    const known = this.catalog.find(linked.node)
    this.isComposite[node] = known !== SUBTREE && known?.kind === 'composite'
    const door = this.isComposite[node] ? node : place.door
    return { ...lowered, flow: { kind: 'node', node, door, body } }
  }

  private lowerBody(linked: LinkedNode, node: number, place: Place): Lowered {
    const { report } = linked
    const { type, params: given = {} } = linked.node
    const known = this.catalog.find(linked.node)
    const door = known === SUBTREE || known?.kind === 'decorator' ? node : undefined
    const below: Place = { ...place, depth: place.depth + 1, parent: node, door, parentType: undefined }
    if (known === SUBTREE) return this.inline(linked, below)

    const found = known ?? this.standIn(linked)
    const names = this.calls.namesAt(node, type, place.keys)
    const params = found && readParams(found.params, given, names, report.at('params'))
    const countFits = found && hasChildCount(linked, found.children)
    const lowered = linked.children.map((child) => this.lower(child, { ...below, parentType: found }))
    const outline = { linked, definition: found, params, children: lowered.map((child) => child.outline) }
    Object.assign(this.origins[node], { definition: found, params })
    warnOfTraps(outline)
    if (!found || !params || !countFits || lowered.length !== (linked.node.children?.length ?? 0))
      return { flow: FAULTY, outline }

    const children = lowered.map((child) => child.flow)
    if (!('lower' in found)) {
      const call = this.calls.add(node, type, found, params)
      return {
        flow:
          found.kind === 'condition' || found.kind === 'service'
            ? test(ask(call))
            : step(StepOp.Call, { call, lanes: children }),
        outline,
      }
    }
    let waker: Term | undefined
    const flow = found.lower(params as never, {
      info: this.info[node],
      children,
      names,
      report,
      parent: place.parentType,
      wakers: lowered.map((child) => child.waker),
      columns: this.columns,
      state: (role, storage, { initial, ...meaning } = {}) =>
        this.columns.add({ node, role, ...meaning }, storage, initial),
      entityState: (role) =>
        this.columns.addVariable(
          { node, role },
          role,
          { type: 'entity', values: [], initial: blankValue('entity') },
          'agent',
        ),
      wakeWhen: (term) => (waker = term),
    })
    return { flow, waker, outline }
  }

  private standIn({ node: { type, own }, children, report }: LinkedNode): NodeDefinition | undefined {
    // A missing type has been reported already.
    if (type === '') return undefined
    return this.catalog.standIn(
      children.length > 0 ? 'composite' : 'action',
      own ? `The game has no node ${quote(type)} of its own.` : `There is no node type ${quote(type)}.`,
      type,
      own ? [] : this.catalog.names(),
      report.at('type'),
    )
  }

  private inline(use: LinkedNode, below: Place): Lowered {
    hasChildCount(use, CHILD_COUNTS.action)
    const subtree = this.library.targetOf(use)
    if (!subtree?.root) return faulty(use)
    const { flow, outline } = this.lower(subtree.root, {
      ...below,
      tree: subtree.document.name,
      keys: below.keys.enter(use, below.parent, subtree),
    })
    return { flow, outline }
  }
}

export interface Flattened {
  tables: Tables
  origin: Origin
  /** By node. */
  reporters: readonly Reporter[]
  /** The built-in functions that its expressions call. */
  functions: ReadonlySet<string>
}

/** Checks and flattens a tree. The tables mean nothing if an error was reported. */
export function lowerTree(main: LinkedDocument, catalog: Catalog, library: Library, assets: Assets): Flattened {
  const lowerer = new Lowerer(catalog, library, assets)
  const { name } = main.document
  const keys = KeyScope.ofMain(main, lowerer.columns)
  const top: Place = { tree: name, keys, depth: 0, parent: -1, parentType: undefined }
  const flow = receiveEvents(main.root ? lowerer.lower(main.root, top).flow : FAULTY, lowerer.columns)
  const { entries, ...program } = assemble(flow, lowerer.columns)
  const tables: Tables = {
    name,
    ...program,
    nodes: {
      parent: Int32Array.from(lowerer.parents),
      info: lowerer.info,
      isComposite: lowerer.isComposite,
      ...entries,
    },
    calls: lowerer.calls.all,
    columns: lowerer.columns.all,
    named: lowerer.columns.named,
    keys: keys.exposed,
    keyColumns: columnsOfKeys(keys.exposed.values()),
    privateKeys: [...new Set(lowerer.origins.map((origin) => origin.keys))].flatMap((scope) => scope.privateKeys()),
  }
  if (!main.report.problems.failed) {
    warnOfDeadBranches(tables, lowerer.reporters)
    warnOfUnsuppliedKeys(lowerer.origins, tables.calls)
  }
  return {
    tables,
    origin: { flow, nodes: lowerer.origins, catalog, assets },
    reporters: lowerer.reporters,
    functions: lowerer.calls.functions,
  }
}
