import type { Path } from '../base/document.ts'
import { TreeError, type Problem } from '../base/problem.ts'
import type { Source } from './source.ts'
import { suggestion } from '../base/wording.ts'

// Looking for the nearest name costs a pass over all names, so a file full of faults gets it only for the first.
const MOST_SUGGESTIONS = 100

/** Collects problems, so that a load can report them all at once. */
export class ProblemList {
  readonly all: Problem[] = []
  private readonly seen = new Set<string>()

  add(problem: Problem): void {
    // A subtree is checked once for each use.
    const identity = JSON.stringify(problem)
    if (this.seen.has(identity)) return
    this.seen.add(identity)
    this.all.push(problem)
  }

  get failed(): boolean {
    return this.all.some((problem) => problem.severity === 'error')
  }

  throwIfFailed(): void {
    if (this.failed) throw new TreeError(this.all)
  }
}

interface Place {
  source?: Source
  /** What to call the file if the source has no name. */
  file?: string
  tree?: string
  node?: string
}

/** Reports problems about one place in a document. */
export class Reporter {
  constructor(
    readonly problems: ProblemList,
    private readonly place: Place,
    // The path is kept as a chain, since most reporters never have anything to report.
    private readonly outer?: Reporter,
    private readonly lastParts: Path = [],
  ) {}

  at(...parts: Path): Reporter {
    return new Reporter(this.problems, this.place, this, parts)
  }

  aboutNode(node: string): Reporter {
    const { source, file, tree } = this.place
    return new Reporter(this.problems, { source, file, tree, node }, this)
  }

  /** The place's name as a reader would say it: `speed`, `waypoints[2].x`. */
  get name(): string {
    const { path } = this
    const inNode =
      path[0] === 'nodes' && path.length > 2 ? path.slice(path[2] === 'params' && path.length > 3 ? 3 : 2) : path
    return inNode.map((part, at) => (typeof part === 'number' ? `[${part}]` : at > 0 ? `.${part}` : part)).join('')
  }

  /** Returns undefined, which readers give back in place of the value that they refused. */
  error(message: string): undefined {
    this.report('error', message)
    return undefined
  }

  warning(message: string): void {
    this.report('warning', message)
  }

  suggest(wrong: string, names: Iterable<string>): string {
    return this.problems.all.length < MOST_SUGGESTIONS ? suggestion(wrong, names) : ''
  }

  /** As much as is known of where this stands. */
  get whereabouts(): Pick<Problem, 'file' | 'line' | 'column'> {
    const { source, file } = this.place
    return { file: source?.fileName ?? file, ...source?.positionOf(this.path) }
  }

  private get path(): Path {
    return [...(this.outer?.path ?? []), ...this.lastParts]
  }

  private report(severity: Problem['severity'], message: string): void {
    const { tree, node } = this.place
    this.problems.add({ severity, message, ...this.whereabouts, tree, node })
  }
}
