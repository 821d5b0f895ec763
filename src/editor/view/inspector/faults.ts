import type { Path } from '../../../engine/base/index.ts'
import { Source, type Position, attachOrigin } from '../../../engine/format/index.ts'
import type { Document, Problem } from '../../../engine/index.ts'
import { ancestorsOf, outlineOf } from '../../model/outline.ts'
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

type Checking = Pick<PanelProps, 'document' | 'check'>

const LOOSE: Fault = { severity: 'warning', message: 'The root does not reach this node, so it never runs.', path: [] }

/** Paths begin at the node. The compiler skips what the root does not reach, so a loose branch is checked as a tree. */
export function faultsOfNode(id: string, { document, check }: Checking): Fault[] {
  const item = outlineOf(document).items.get(id)!
  const root = (ancestorsOf(item).at(-1) ?? item).id
  const faults = locate({ ...document, root }, check, ({ node }) => node === id)
  return [...(item.isReached ? [] : [LOOSE]), ...faults.map((fault) => ({ ...fault, path: fault.path.slice(2) }))]
}

/** Paths begin with a key's name. */
export const faultsOfKeys = ({ document, check }: Checking): Fault[] =>
  locate({ ...document, root: 'none', nodes: [] }, check, () => true)
    .filter(({ path }) => path[0] === 'blackboard')
    .map((fault) => ({ ...fault, path: fault.path.slice(1) }))

export const isWithin = ({ path }: Fault, outer: Path): boolean => outer.every((part, index) => part === path[index])
