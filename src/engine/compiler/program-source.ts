import { generateAheadOfTime } from './codegen/generate.ts'
import { isWorthGenerating } from './codegen/layout.ts'
import type { NodeDefinitions } from '../program/definitions/definition.ts'
import type { AnyDocument } from '../base/document.ts'
import { ProblemList } from '../format/reporter.ts'
import type { Place } from '../program/tables.ts'
import { Catalog } from './catalog.ts'
import { compileProgram } from './compile-program.ts'

/** The only way by which text enters a module. Without `<`, it is safe even where a bundle is inlined into a page. */
export const stringSource = (text: string): string => JSON.stringify(text).replaceAll('<', '\\u003c')

/** Parsed from a string, since in an object literal a `__proto__` field would set the prototype. */
export const dataSource = (data: object): string => `/* @__PURE__ */ JSON.parse(${stringSource(JSON.stringify(data))})`

/**
 * A JavaScript expression for a program with its places and its generated code. It needs no imports.
 * `nameOf` gives the name by which errors are to call a file. Throws a `TreeError`.
 */
export function programSource(
  documents: readonly AnyDocument[],
  nodes: NodeDefinitions,
  nameOf: (file: string) => string,
  problems = new ProblemList(),
): string {
  const { program, flattened } = compileProgram(documents, new Catalog(nodes), (id) => id, problems)
  const places = flattened.reporters.map(({ whereabouts: { file, line, column } }): Place | null =>
    file === undefined || line === undefined ? null : [nameOf(file), line, column!],
  )
  const data = dataSource({ ...program, places })
  if (!isWorthGenerating(flattened.tables)) return data
  return `/* @__PURE__ */ Object.assign(${data}, { code(pool, support) {\n${generateAheadOfTime(flattened.tables).text}\n} })`
}
