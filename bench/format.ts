import { isMet, type Report, type Target } from './suite.ts'

export const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 })

export const percent = (share: number): string => `${rounded(share * 100)}%`

/** The header, and then the rows. */
export function tableCells(table: Report['table']): string[][] {
  const columns = [...new Set(Object.values(table).flatMap((row) => Object.keys(row)))]
  const cell = (value: number | string = ''): string => (typeof value === 'number' ? rounded(value) : value)
  return [
    ['', ...columns],
    ...Object.entries(table).map(([name, row]) => [name, ...columns.map((column) => cell(row[column]))]),
  ]
}

export const targetCells = (targets: readonly Target[]): string[][] => [
  ['Measure', 'Figure', 'Target', ''],
  ...targets.map((target) => [
    target.name,
    rounded(target.figure) + target.unit,
    ('atLeast' in target ? `at least ${rounded(target.atLeast)}` : `at most ${rounded(target.atMost)}`) + target.unit,
    isMet(target) ? 'met' : 'missed',
  ]),
]
