import { FORMAT_VERSION, type AnyDocument, type Document } from '../base/document.ts'
import { isRecord } from '../base/json.ts'
import type { Migration } from './migration.ts'
import { attachOrigin, originOf } from './origin.ts'
import { ProblemList, Reporter } from './reporter.ts'
import { readNumber } from './scalars.ts'
import type { Source } from './source.ts'
import { fromVersion0, isVersion0 } from './version-0/document.ts'

/** The migration at index n takes a document from version n to the next. */
const MIGRATIONS: readonly Migration[] = [fromVersion0]

export interface Upgraded {
  /** The very object that was given, if that is current. */
  value: unknown
  source: Source | undefined
}

export const treeNameIn = (raw: unknown): string | undefined =>
  isRecord(raw) && typeof raw.name === 'string' ? raw.name : undefined

function versionOf(raw: Record<string, unknown>, report: Reporter): number | undefined {
  if (isVersion0(raw)) return 0
  // A missing version is reported, but the rest is still worth checking.
  const version = readNumber(raw.version, { whole: true, min: 1 }, report, `${FORMAT_VERSION}`) ?? FORMAT_VERSION
  if (version <= FORMAT_VERSION) return version
  return report.error(
    `This file has format version ${version}, and this hordetree reads up to ${FORMAT_VERSION}. Upgrade hordetree.`,
  )
}

/** Passes an unchecked document through the migrations that it has missed, and then `last`. Undefined if one fails. */
export function upgrade(raw: unknown, problems: ProblemList, source?: Source, last?: Migration): Upgraded | undefined {
  if (!isRecord(raw)) return { value: raw, source }
  const version = versionOf(raw, new Reporter(problems, { source, tree: treeNameIn(raw) }).at('version'))
  if (version === undefined) return undefined
  let value = raw
  for (const migration of [...MIGRATIONS.slice(version), ...(last ? [last] : [])]) {
    // The shared list may hold other documents' errors.
    const own = new ProblemList()
    const migrated = migration(value, new Reporter(own, { source, tree: treeNameIn(value) }))
    for (const problem of own.all) problems.add(problem)
    if (own.failed) return undefined
    if (!migrated) continue
    value = migrated.document
    source = source?.after(migrated.locate)
  }
  return { value, source }
}

/** A document in the current version. One that cannot be migrated comes back as it is, for its reader to refuse. */
export function currentDocument(given: AnyDocument): Document {
  const { value = given, source } = upgrade(given, new ProblemList(), originOf(given)?.source) ?? {}
  if (value !== given && source) attachOrigin(value as object, { source })
  return value as Document
}
