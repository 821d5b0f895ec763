/**
 * An error or a warning about a tree. `line` and `column` count from 1 and are known for documents from `parseTree`.
 */
export interface Problem {
  severity: 'error' | 'warning'
  message: string
  file?: string
  line?: number
  column?: number
  tree?: string
  /** The id of the node that it concerns. */
  node?: string
}

const MOST_IN_MESSAGE = 50

export function formatProblem({ severity, message, file, line, column, tree, node }: Problem): string {
  const source = file ?? (tree === undefined ? 'tree' : `tree ${JSON.stringify(tree)}`)
  const place = line === undefined ? source : `${source}:${line}:${column}`
  return `${place}: ${severity}: ${node === undefined ? '' : `node ${JSON.stringify(node)}: `}${message}`
}

/** A tree could not be read or compiled. */
export class TreeError extends Error {
  override readonly name = 'TreeError'

  constructor(readonly problems: readonly Problem[]) {
    const lines = problems.slice(0, MOST_IN_MESSAGE).map(formatProblem)
    if (problems.length > lines.length) lines.push(`… and ${problems.length - lines.length} more`)
    super(lines.join('\n'))
  }
}

/** An error that concerns a whole file. */
export const faultIn = (file: string | undefined, message: string): TreeError =>
  new TreeError([{ severity: 'error', message, file }])
