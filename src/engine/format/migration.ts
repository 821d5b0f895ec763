import type { Path } from '../base/document.ts'
import type { Reporter } from './reporter.ts'

export interface Migrated {
  document: Record<string, unknown>
  /** Where a value of the new document stood in the old one, so that messages and comments find their place. */
  locate: (path: Path) => Path
}

/** Rewrites an unchecked document into new objects. Gives undefined if it has nothing to change, or reported an error. */
export type Migration = (old: Readonly<Record<string, unknown>>, report: Reporter) => Migrated | undefined

/** The field in which a migration keeps what has no place in the new version. */
export const LEFTOVERS = 'leftovers'
