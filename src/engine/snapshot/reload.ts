import { checkBindings } from '../blackboard/bindings.ts'
import { agreedDeclarations } from '../blackboard/world-columns.ts'
import { isSubtreeUse } from '../compiler/catalog.ts'
import { validateTree } from '../compiler/compile-tree.ts'
import type { AnyDocument, Document } from '../format/document.ts'
import { currentDocument } from '../format/versions.ts'
import { TreeError } from '../format/problem.ts'
import { readDocument } from '../format/read-document.ts'
import { ProblemList } from '../format/reporter.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { recountSemaphores } from '../runtime/semaphores.ts'
import { compiledOf, documentsIn, isTree, type Compiled, type Tree } from '../runtime/tree.ts'
import { blueprintOf } from './blueprint.ts'
import { Match } from './match.ts'
import { Transfer, type Fate, type OldColumns, type RunningNode } from './transfer.ts'

export interface Reloaded {
  /** The names of the trees that were replaced in this world. */
  trees: string[]
  /** The leaves that go on running. */
  kept: RunningNode[]
  halted: RunningNode[]
}

type Revision<World> = Tree<World> | AnyDocument

/** What a world has been told of, by name. It applies to trees that get their first agent later too. */
interface Revisions {
  trees: Map<string, Compiled>
  sources: ReadonlyMap<string, string>
}

const REVISIONS = new WeakMap<Runtime, Revisions>()

function revised(compiled: Compiled, { trees, sources }: Revisions): Compiled {
  const latest = trees.get(compiled.tables.name) ?? compiled
  const isStale = [...latest.sources].some(([name, text]) => (sources.get(name) ?? text) !== text)
  if (!isStale) return latest
  return latest.recompile(documentsIn(sources))
}

function withRevision({ trees, sources }: Revisions, given: Tree<never> | Document): Revisions {
  if (isTree(given)) {
    const compiled = compiledOf(given)
    return {
      trees: new Map(trees).set(compiled.tables.name, compiled),
      sources: new Map([...sources, ...compiled.sources]),
    }
  }
  const problems = new ProblemList()
  readDocument(given, problems)
  problems.throwIfFailed()
  return { trees, sources: new Map(sources).set(given.name, JSON.stringify(given)) }
}

/** Compiling the document itself, where that can be done, gives messages that name its file and its lines. */
function checkAsGiven(pools: readonly Pool[], document: Document, { trees, sources }: Revisions): void {
  const user = pools.find(({ compiled }) => compiled.sources.has(document.name))?.compiled
  const documents = documentsIn(sources)
  if (user) return void (trees.get(user.tables.name) ?? user).recompile(documents.set(document.name, document))
  // Until a tree that uses it is added, its nodes and subtrees are unknown, but all the rest can be checked.
  const uses = new Set(document.nodes.filter(isSubtreeUse).map(({ id }) => id))
  const faults = validateTree(document).filter(({ severity, node }) => severity === 'error' && !uses.has(node!))
  if (faults.length > 0) throw new TreeError(faults)
}

function checkFit({ roster, environment }: Runtime, successors: ReadonlyMap<Pool, Compiled>): void {
  agreedDeclarations(roster.allPools.map((pool) => (successors.get(pool) ?? pool).tables))
  checkBindings(
    environment.bindings,
    Array.from(successors, ([pool, { tables }]) => [tables, pool.highestEntity]),
  )
}

const columnsOf = (pool: Pool): OldColumns => {
  const owned = new Set(pool.owned)
  return pool.cells.map(({ data }, column) => (owned.has(column) ? data : undefined))
}

/** Halts what cannot go on, by the old code. A stop may halt or remove any agent, which then has nothing to go on with. */
function haltLost(pool: Pool, transfer: Transfer, halted: RunningNode[]): (Fate | undefined)[] {
  const fates: (Fate | undefined)[] = []
  let isOurs = false
  pool.onHalt = (slot) => {
    if (!isOurs) fates[slot] = undefined
    isOurs = false
  }
  for (let slot = 0, source = columnsOf(pool); slot < pool.count; slot++) {
    const fate = (fates[slot] = transfer.fateOf(source, slot))
    halted.push(...fate.lost.map((node) => transfer.describe(pool.entities[slot], node)))
    for (const lane of fate.lostLanes) {
      isOurs = true
      pool.halt(slot, lane, transfer.match.isKept)
      // A stop that adds agents can make the columns grow.
      source = columnsOf(pool)
    }
  }
  return fates
}

/**
 * Replaces the tree of the same name under its running agents, and in every tree that uses it as a subtree.
 * A document is compiled with the options of the trees that it changes. Several are taken at once.
 * If anything is wrong, nothing changes.
 */
export function reloadTree<World extends object>(
  world: World,
  given: Revision<NoInfer<World>> | readonly Revision<NoInfer<World>>[],
): Reloaded {
  const runtime = runtimeOf(world)
  const { roster, environment } = runtime
  runtime.checkIdle('A reload')
  const all = [given].flat().map((each) => (isTree(each) ? each : currentDocument(each as AnyDocument)))
  const revisions = all.reduce(withRevision, REVISIONS.get(runtime) ?? { trees: new Map(), sources: new Map() })
  for (const each of all) if (!isTree(each)) checkAsGiven(roster.allPools, each, revisions)
  const successors = new Map(
    roster.allPools
      .map((pool) => [pool, revised(pool.compiled, revisions)] as const)
      .filter(([pool, next]) => next !== pool.compiled),
  )
  checkFit(runtime, successors)

  const report: Reloaded = {
    trees: [...new Set([...successors.values()].map(({ tables }) => tables.name))],
    kept: [],
    halted: [],
  }
  REVISIONS.set(runtime, revisions)
  roster.revise = (compiled) => revised(compiled, revisions)
  runtime.whileHalting(() => {
    const moves = Array.from(successors, ([pool, next]) => {
      const transfer = new Transfer(new Match(blueprintOf(pool.tables), next.tables))
      return { pool, next, transfer, fates: haltLost(pool, transfer, report.halted) }
    })
    // A tree that was given whole may since have been compiled again, and need not be at each later reload.
    for (const next of successors.values())
      if (revisions.trees.has(next.tables.name)) revisions.trees.set(next.tables.name, next)
    environment.worldColumns.redeclare(roster.allPools.map((pool) => (successors.get(pool) ?? pool).tables))
    for (const { pool, next, transfer, fates } of moves) {
      transfer.fill(roster.replace(pool, next), columnsOf(pool), pool.count, fates)
      for (const [slot, fate] of fates.entries())
        report.kept.push(...(fate?.kept ?? []).map((node) => transfer.describe(pool.entities[slot], node)))
    }
    recountSemaphores(runtime)
  })
  return report
}
