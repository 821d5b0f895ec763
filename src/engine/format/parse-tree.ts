import type { Document } from './document.ts'
import { readJson } from './json.ts'
import { readDocument } from './read-document.ts'
import { ProblemList } from './reporter.ts'
import { attachOrigin } from './source.ts'

export interface ParseOptions {
  /** Shown in messages. */
  fileName?: string
}

/** Reads a tree file's text. Throws a `TreeError` unless it has the shape of a document. */
export function parseTree(text: string, { fileName }: ParseOptions = {}): Document {
  const { value, source } = readJson(text, fileName)
  const problems = new ProblemList()
  const checked = readDocument(value, problems, source)
  problems.throwIfFailed()
  const { document } = checked!
  attachOrigin(document, { source })
  for (const node of document.nodes) attachOrigin(node, { source, id: node.id })
  return document
}
