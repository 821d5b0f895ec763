import type { Path } from '../../../engine/format/document.ts'
import { attachOrigin, Source, type Position } from '../../../engine/format/source.ts'
import type { Document, Problem } from '../../../engine/index.ts'
import type { PanelProps } from '../panel-props.ts'

/** A problem, with the way to the value that it concerns. */
export interface Fault extends Pick<Problem, 'severity' | 'message'> {
  path: Path
}

/** A problem tells its place only as a line of its source. In this one, a line is an index in `paths`. */
class PathRecorder extends Source {
  readonly paths: Path[] = []

  override positionOf(path: Path): Position {
    return { line: this.paths.push(path) - 1, column: 0 }
  }
}

function locate(probe: Document, check: PanelProps['check'], keep: (problem: Problem) => boolean): Fault[] {
  const source = new PathRecorder('', undefined)
  attachOrigin(probe, { source })
  const faults = check(probe)
    .filter((problem) => problem.tree === probe.name && keep(problem))
    .map(({ severity, message, line }) => ({ severity, message, path: source.paths[line ?? -1] ?? [] }))
  return [...new Map(faults.map((fault) => [JSON.stringify(fault), fault])).values()]
}

function topAbove(id: string, { nodes, root }: Document): string {
  const parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((child) => [child, node.id] as const)))
  const line = new Set([id])
  for (const each of line) if (each !== root) line.add(parents.get(each) ?? each)
  return [...line].at(-1)!
}

/** Paths begin at the node. The compiler skips what the root does not reach, so a loose branch is checked as a tree. */
export function faultsOfNode(
  id: string,
  { document, problems, check }: Pick<PanelProps, 'document' | 'problems' | 'check'>,
): Fault[] {
  const known = problems.filter(({ node, tree = document.name }) => node === id && tree === document.name)
  const root = topAbove(id, document)
  if (root === document.root && known.length === 0) return []
  const located = locate({ ...document, root }, check, ({ node }) => node === id)
  const others = known.filter(({ message }) => !located.some((fault) => fault.message === message))
  return [
    ...others.map(({ severity, message }) => ({ severity, message, path: [] })),
    ...located.map((fault) => ({ ...fault, path: fault.path.slice(2) })),
  ]
}

/** Paths begin with a key's name. */
export const faultsOfKeys = ({ document, check }: Pick<PanelProps, 'document' | 'check'>): Fault[] =>
  locate({ ...document, nodes: [] }, check, () => true)
    .filter(({ path }) => path[0] === 'blackboard')
    .map((fault) => ({ ...fault, path: fault.path.slice(1) }))

export const isWithin = ({ path }: Fault, outer: Path): boolean => outer.every((part, index) => part === path[index])
