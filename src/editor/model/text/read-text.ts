import { FORMAT_VERSION, isRecord, quote } from '../../../engine/base/index.ts'
import { readJson, readDocument, type CheckedDocument, ProblemList, isVersion0 } from '../../../engine/format/index.ts'
import { TreeError, type Document, type Problem } from '../../../engine/index.ts'
import type { TreeFile } from '../workspace.ts'

const nameFor = (path: string): string => path.replace(/^.*\/|\.tree\.jsonc?$/gi, '')

/** The panels can show and mend any other fault of a key. */
const isShowableKey = (key: unknown): boolean =>
  isRecord(key) &&
  typeof key.type === 'string' &&
  (key.values == null || (Array.isArray(key.values) && key.values.every((value) => typeof value === 'string')))

function readUnfinished(text: string, path: string, problems: ProblemList): Document | undefined {
  const { value, source } = readJson(text.trim() === '' ? '{}' : text, path)
  if (!isRecord(value) || isVersion0(value)) return withDistinctIds(readDocument(value, problems, { source }))
  const { version, name, root, nodes, blackboard } = value
  const isShowable = isRecord(blackboard) && Object.values(blackboard).every(isShowableKey)
  const filled = {
    ...value,
    version: version ?? FORMAT_VERSION,
    name: name ?? nameFor(path),
    root: root ?? '',
    nodes: nodes ?? [],
    blackboard: isShowable ? {} : blackboard,
  }
  const document = withDistinctIds(readDocument(filled, problems, { source }))
  if (document && isShowable) document.blackboard = blackboard as Document['blackboard']
  return document
}

function withDistinctIds(checked: CheckedDocument | undefined): Document | undefined {
  const ids = new Set<string>()
  for (const { node, report } of checked?.nodes ?? []) {
    if (ids.has(node.id)) report.at('id').error(`Two nodes have the id ${quote(node.id)}. Rename one.`)
    ids.add(node.id)
  }
  return checked?.document
}

/**
 * Opens a file of any version, however unfinished, and leaves its faults to `validateTree`. Only a file that a document
 * cannot hold whole gives problems instead, since saving it would lose something.
 */
export function readText({ path, text, migrated }: TreeFile): { document?: Document; problems: Problem[] } {
  const problems = new ProblemList()
  try {
    const document = readUnfinished(text, path, problems)
    if (problems.failed) return { problems: problems.all.filter(({ severity }) => severity === 'error') }
    return migrated === undefined ? { document, problems: [] } : readText({ path, text: migrated })
  } catch (error) {
    if (error instanceof TreeError) return { problems: [...error.problems] }
    throw error
  }
}
