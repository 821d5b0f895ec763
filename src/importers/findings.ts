import { MAX_NODES, MAX_TREE_DEPTH, ProblemList } from '../engine/format/index.ts'
import { TreeError, type Problem, quote } from '../engine/base/index.ts'
import type { Place } from './sketch.ts'

export function problemAt({ source, at }: Place, severity: Problem['severity'], message: string): Problem {
  const position = typeof at === 'number' ? source.positionAt(at) : source.positionOf(at)
  return { severity, message, file: source.fileName, ...position }
}

/** Ends the import. */
export function refuse(place: Place, message: string): never {
  throw new TreeError([problemAt(place, 'error', message)])
}

/** For readers that recurse. A root's depth is 1. */
export function checkDepth(depth: number, place: Place): void {
  if (depth > MAX_TREE_DEPTH) refuse(place, `The tree is over the limit of ${MAX_TREE_DEPTH} nodes deep.`)
}

export function checkNodeCount(count: number, place: Place): void {
  if (count > MAX_NODES) refuse(place, `The tree is over the limit of ${MAX_NODES} nodes.`)
}

/** `"a" → "b" → "a"`, for a walk that has gone down `trail` and come to one of its items again. */
export const describeCycle = <Item>(trail: readonly Item[], again: Item, nameOf: (item: Item) => string): string =>
  [...trail.slice(trail.indexOf(again)), again].map((item) => quote(nameOf(item))).join(' → ')

/** The places where the imported trees could behave differently. */
export class Warnings {
  private readonly list = new ProblemList()

  add(place: Place, message: string): void {
    this.list.add(problemAt(place, 'warning', message))
  }

  /** Files stay in the order in which they were first mentioned. */
  inFileOrder(): Problem[] {
    const files = new Set(this.list.all.map(({ file }) => file))
    const ranks = new Map(Array.from(files, (file, rank) => [file, rank]))
    return this.list.all.toSorted(
      (a, b) => ranks.get(a.file)! - ranks.get(b.file)! || a.line! - b.line! || a.column! - b.column!,
    )
  }
}
