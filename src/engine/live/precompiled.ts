import type { Tables } from '../program/tables.ts'
import type { Backend } from '../runtime/tree.ts'
import { builtBackend, type Factory } from '../runtime/support.ts'
import type { Code } from '../compiler/codegen/code.ts'
import { generateAheadOfTime } from '../compiler/codegen/generate.ts'

/** Registered, so that an emitted module can name it without importing the engine. */
export const PRECOMPILED = Symbol.for('hordetree.precompiled')

/** Generated code that a build step has attached to a document. */
export interface Precompiled {
  /** A hash of the source as it was generated, since a bundler rewrites the factory itself. */
  fingerprint: string
  factory: Factory
}

/** The length, and 64 bits of FNV-1a. */
export function fingerprintOf({ text }: Code): string {
  let hash = 0xcbf29ce484222325n
  for (let at = 0; at < text.length; at++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(at))) * 0x100000001b3n)
  return `${text.length}-${hash.toString(16)}`
}

export const precompiledIn = (document: object): Precompiled | undefined =>
  (document as { [PRECOMPILED]?: Precompiled })[PRECOMPILED]

/**
 * Undefined unless these tables give exactly the source that was built. That catches changes of nodes, subtrees and
 * hordetree's version.
 */
export function precompiledBackend({ fingerprint, factory }: Precompiled, tables: Tables): Backend | undefined {
  return fingerprint === fingerprintOf(generateAheadOfTime(tables)) ? builtBackend(factory) : undefined
}
