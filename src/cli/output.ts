import { formatProblem, type Problem } from '../engine/base/index.ts'
import { problemsIn } from './faults.ts'

/** Writes a command's result, also after the console has been given over to the game's code. */
export const print = console.log

/** Names come from users' files, and a control character in one must not reach the terminal. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`)

export const problemLines = (problems: readonly Problem[]): string[] =>
  problems.map((problem) => printable(formatProblem(problem)))

export function alignColumns(rows: readonly string[][]): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0))
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

/** Runs a command's work, and turns a fault in its input into a report and exit code 1. */
export async function reportingFaults(json: boolean | undefined, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    const problems = problemsIn(error)
    if (json) print(JSON.stringify({ ok: false, problems }))
    else console.error(problemLines(problems).join('\n'))
    process.exitCode = 1
  }
}
