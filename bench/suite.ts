import type { Course } from './levels/moving-ai.ts'

export interface Settings {
  /** How many times to repeat a measurement from the start. The median counts. */
  rounds: number
  /** Use tiny sizes, to see that everything runs. The figures then mean nothing. */
  smoke: boolean
  /** A map of the user's, whose trips are walked beside those of the generated ones. */
  course?: Course
}

export type Target = { name: string; figure: number; unit: string } & ({ atLeast: number } | { atMost: number })

export interface Report {
  /** Rows by their names, each with a value for each column. */
  table: Record<string, Record<string, number | string>>
  /** For figures that need other columns, by name. */
  moreTables?: Record<string, Report['table']>
  targets: Target[]
  /** Further data, for `--json` alone. */
  details?: unknown
}

/** Throws if its contestants did not do the same work. */
export type Suite = (settings: Settings) => Report | Promise<Report>

/** What `npm run bench -- --json` prints. */
export interface Run {
  machine: string
  suites: Record<string, Report & { title: string }>
}

export const isMet = (target: Target): boolean =>
  'atLeast' in target ? target.figure >= target.atLeast : target.figure <= target.atMost
