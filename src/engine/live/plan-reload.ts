import { checkBindings } from '../runtime/blackboard/bindings.ts'
import { Declarations } from '../runtime/blackboard/declarations.ts'
import { isSubtreeUse } from '../format/subtree.ts'
import { validateTree } from './compile-tree.ts'
import type { Document } from '../base/document.ts'
import { TreeError } from '../base/problem.ts'
import { readDocument } from '../format/read-document.ts'
import { ProblemList } from '../format/reporter.ts'
import { quote } from '../base/wording.ts'
import type { Home } from '../runtime/homes.ts'
import { describeTree, GIVE_VARIANTS, hasSameKit, identityOf, keyOf } from '../runtime/identity.ts'
import type { Pool } from '../runtime/pool.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { Compiled } from '../runtime/tree.ts'
import type { Revisions } from './revisions.ts'

const compiledIn = ({ pool }: Home): Compiled => pool.compiled

function groupHomes(homes: readonly Home[], keysOf: (compiled: Compiled) => Iterable<string>): Map<string, Home[]> {
  const groups = new Map<string, Home[]>()
  for (const home of homes) {
    for (const key of keysOf(compiledIn(home))) {
      if (!groups.has(key)) groups.set(key, [])
      groups.get(key)!.push(home)
    }
  }
  return groups
}

function addTree(revisions: Revisions, compiled: Compiled, namesakes: readonly Home[]): void {
  const ofKit = namesakes.map(compiledIn).filter((other) => hasSameKit(other, compiled))
  if (ofKit.length > 0) return revisions.addTree(compiled, ofKit, false)
  const running = namesakes.filter(({ isListed }) => isListed).map(compiledIn)
  if (running.some((other) => !hasSameKit(other, running[0]))) {
    throw new Error(
      `Agents run several trees named ${describeTree(identityOf(compiled))}, with different nodes or assets, and the ` +
        `new one has those of none. ${GIVE_VARIANTS}`,
    )
  }
  revisions.addTree(compiled, namesakes.map(compiledIn), true)
}

function addDocument(revisions: Revisions, document: Document, users: readonly Home[]): void {
  const { name } = document
  const problems = new ProblemList()
  readDocument(document, problems)
  problems.throwIfFailed()
  const running = users.filter(({ isListed }) => isListed).map(compiledIn)
  const differs = (a: Compiled, b: Compiled): boolean =>
    a.sources.get(name) !== b.sources.get(name) && keyOf(identityOf(a)) !== keyOf(identityOf(b))
  const other = running.find((compiled) => differs(compiled, running[0]))
  if (other) {
    throw new Error(
      `The trees ${describeTree(identityOf(running[0]))} and ${describeTree(identityOf(other))} were compiled from ` +
        `different documents named ${quote(name)}, and this one would replace both. Reload a compiled tree instead.`,
    )
  }
  revisions.addDocument(document)
}

/** Until a tree that uses a document is added, its nodes and subtrees are unknown, but all the rest can be checked. */
function checkUnused(document: Document): void {
  const uses = new Set(document.nodes.filter(isSubtreeUse).map(({ id }) => id))
  const faults = validateTree(document).filter(({ severity, node }) => severity === 'error' && !uses.has(node!))
  if (faults.length > 0) throw new TreeError(faults)
}

/** The numbers in a bound array are the game's, whose code knows what each stands for. */
function checkBoundEnums(pool: Pool, { tables }: Compiled): void {
  for (const { name, values, column } of pool.tables.keys.values()) {
    const next = tables.keys.get(name)
    const { data, cursor } = pool.cells[column]
    if (next?.type !== 'enum' || cursor !== pool.entity) continue
    const held = new Set(Array.from({ length: pool.count }, (_, slot) => data[pool.entities[slot]]))
    const moved = values.find((word, at) => next.values[at] !== word && (next.values.includes(word) || held.has(at)))
    if (moved === undefined) continue
    throw new TypeError(
      `The key ${quote(name)} is bound to an array, in which ${values.indexOf(moved)} means ${quote(moved)}. ` +
        "A reload cannot change that: add new words at the end of the enum's list.",
    )
  }
}

/**
 * Adds to the revisions, and gives the next revision of each tree that they change, in the order of ticking.
 * It changes nothing in the world, and throws if anything is wrong.
 */
export function planReload(
  { roster: { homes, order }, environment }: Runtime,
  revisions: Revisions,
  trees: readonly Compiled[],
  documents: readonly Document[],
): Map<Home, Compiled> {
  const all = [...new Set([...order, ...homes.all])]
  const namesakes = groupHomes(all, (compiled) => [keyOf(identityOf(compiled))])
  const users = groupHomes(all, ({ sources }) => sources.keys())
  for (const compiled of trees) addTree(revisions, compiled, namesakes.get(keyOf(identityOf(compiled))) ?? [])
  for (const document of documents) addDocument(revisions, document, users.get(document.name) ?? [])

  const revised = all.map((home) => [home, revisions.revise(compiledIn(home))] as const)
  const used = new Set(revised.flatMap(([, { sources }]) => [...sources.keys()]))
  for (const document of documents) if (!used.has(document.name)) checkUnused(document)
  Declarations.of(revised.map(([, { tables }]) => tables))
  const successors = new Map(revised.filter(([home, next]) => next !== compiledIn(home)))
  checkBindings(
    environment.bindings,
    Array.from(successors, ([{ pool }, { tables }]) => [tables, pool.highestEntity]),
  )
  for (const [{ pool }, next] of successors) checkBoundEnums(pool, next)
  return successors
}
