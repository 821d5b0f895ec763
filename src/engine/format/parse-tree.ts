import type { Document } from '../base/document.ts'
import { checkOptions } from '../base/options.ts'
import { readJson } from './read-json.ts'
import { readDocument, type CheckedDocument } from './read-document.ts'
import { ProblemList } from './reporter.ts'
import { attachOrigin } from './origin.ts'

export interface ParseOptions {
  /** Shown in messages. */
  fileName?: string
}

/** The document, tied to its text so that messages get their lines and `stringifyTree` the comments. */
export function withOrigins({ document, source }: CheckedDocument): Document {
  if (!source) return document
  // The inner objects get it too, because a shallow copy keeps them.
  for (const part of [document, document.blackboard]) attachOrigin(part, { source })
  for (const node of document.nodes) {
    const origin = { source, id: node.id }
    for (const part of [node, node.params, node.children]) attachOrigin(part, origin)
  }
  return document
}

/** Reads a tree file's text, of any version. Throws a `TreeError` unless it has the shape of a document. */
export function parseTree(text: string, options: ParseOptions = {}): Document {
  checkOptions('parseTree', options, ['fileName'])
  const { fileName } = options
  const { value, source } = readJson(text, fileName)
  const problems = new ProblemList()
  const checked = readDocument(value, problems, { source })
  problems.throwIfFailed()
  return withOrigins(checked!)
}
