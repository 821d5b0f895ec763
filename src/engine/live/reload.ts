import type { AnyDocument, Document } from '../base/document.ts'
import { currentDocument } from '../format/versions.ts'
import { isProgram } from '../program/program.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { recountSemaphores } from '../runtime/semaphores.ts'
import { compiledOf, isTree, type Tree } from '../runtime/tree.ts'
import { blueprintOf } from '../state/blueprint.ts'
import { Match } from '../state/match.ts'
import { planReload } from './plan-reload.ts'
import { adopt, Revisions, revisionsOf } from './revisions.ts'
import { Transfer, type Fate, type OldColumns, type RunningNode } from '../state/transfer.ts'

export interface Reloaded {
  /** The names of the trees that were replaced in this world. */
  trees: string[]
  /** The leaves that go on running. */
  kept: RunningNode[]
  halted: RunningNode[]
}

type Revision<World> = Tree<World> | AnyDocument

/** Called on each reload, with the trees and the documents that were given. A recorder keeps them. */
export const RELOAD_LISTENERS = new WeakMap<Runtime, (given: readonly (Tree<never> | Document)[]) => void>()

const columnsOf = (pool: Pool): OldColumns => {
  const owned = new Set(pool.owned)
  return pool.cells.map(({ data }, column) => (owned.has(column) ? data : undefined))
}

/**
 * Halts the nodes that cannot go on, using the old revision's code. A stop may halt or remove any agent, which then has
 * no fate.
 */
function haltLost(pool: Pool, transfer: Transfer, halted: RunningNode[]): (Fate | undefined)[] {
  const fates: (Fate | undefined)[] = []
  let isOurs = false
  pool.onHalt = (slot) => {
    if (!isOurs) fates[slot] = undefined
    isOurs = false
  }
  for (let slot = 0, source = columnsOf(pool); slot < pool.count; slot++) {
    const fate = (fates[slot] = transfer.fateOf(source, slot))
    for (const node of fate.lost) halted.push(transfer.describe(pool, slot, node))
    for (const lane of fate.lostLanes) {
      isOurs = true
      const { capacity } = pool
      pool.halt(slot, lane, transfer.match.isKept)
      // A stop that adds agents can make the columns grow.
      if (pool.capacity !== capacity) source = columnsOf(pool)
    }
  }
  return fates
}

/**
 * Replaces the tree of the same name and variant while its agents run, also in every tree that uses it as a subtree. A
 * document is compiled with the options of the trees that it changes. A list is reloaded all at once. If anything is
 * wrong, nothing changes.
 */
export function reloadTree<World extends object>(
  world: World,
  given: Revision<NoInfer<World>> | readonly Revision<NoInfer<World>>[],
): Reloaded {
  const runtime = runtimeOf(world)
  const { roster } = runtime
  const { homes } = roster
  runtime.checkIdle('A reload')
  const all: unknown[] = [given].flat()
  if (all.some(isProgram))
    throw new TypeError('reloadTree takes a tree or a document, not a program. Give that to linkTree first.')
  const documents = all.filter((each) => !isTree(each)).map((each) => currentDocument(each as AnyDocument))
  const revisions = new Revisions(revisionsOf(runtime))
  const successors = planReload(runtime, revisions, all.filter(isTree).map(compiledOf), documents)

  const trees = [...new Set(Array.from(successors.values(), ({ tables }) => tables.name))]
  const report: Reloaded = { trees, kept: [], halted: [] }
  revisions.commit()
  adopt(runtime, revisions)
  RELOAD_LISTENERS.get(runtime)?.([...all.filter(isTree), ...documents])
  runtime.whileHalting(() => {
    const moves = Array.from(successors, ([home, next]) => {
      const { pool } = home
      const transfer = new Transfer(new Match(blueprintOf(pool.tables), next.tables))
      return { home, pool, transfer, fates: haltLost(pool, transfer, report.halted) }
    })
    homes.replace(successors)
    // So that each given tree stands for its home from now on, even where a recorder goes back to before the reload.
    for (const next of successors.values()) homes.of(next)
    for (const { home, pool, transfer, fates } of moves) {
      transfer.fill(home.pool, columnsOf(pool), pool.count, fates)
      if (home.isListed) roster.declare(home)
      for (const [slot, fate] of fates.entries())
        for (const node of fate?.kept ?? []) report.kept.push(transfer.describe(pool, slot, node))
    }
    recountSemaphores(runtime)
  })
  return report
}
