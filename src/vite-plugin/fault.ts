import { existsSync, readFileSync } from 'node:fs'
import type { Problem } from '../engine/format/problem.ts'
import type { Project } from './project.ts'

const LINES_AROUND = 2
/** A node takes one line, which can be far wider than the overlay. */
const WIDTH = 100
const MOST_LISTED = 20

/** An error in the form that Vite's overlay and its build both show. */
export interface Fault {
  message: string
  id?: string
  loc?: { file: string; line: number; column: number }
  frame?: string
}

function codeFrame(text: string, line: number, column: number): string {
  const left = column > WIDTH - 20 ? column - WIDTH / 2 : 0
  const first = Math.max(1, line - LINES_AROUND)
  const shown = text.split(/\r\n?|\n/).slice(first - 1, line + LINES_AROUND)
  const gutter = String(line + LINES_AROUND).length
  const rows = shown.flatMap((source, index) => {
    const row = `${String(first + index).padEnd(gutter)} | ${source.slice(left, left + WIDTH).replaceAll('\t', ' ')}`
    return first + index === line ? [row, `${' '.repeat(gutter)} | ${'^'.padStart(column - left)}`] : [row]
  })
  return `${rows.join('\n')}\n`
}

/** Lists the errors, and points at the first. */
export function faultOf(errors: readonly Problem[], project: Project): Fault {
  const lines = [...new Set(errors.map((error) => project.describe(error)))]
  const more = lines.length > MOST_LISTED ? [`… and ${lines.length - MOST_LISTED} more`] : []
  const message = [...lines.slice(0, MOST_LISTED), ...more].join('\n')
  const { file, line, column = 1 } = errors[0]
  const id = file && project.pathOf(file)
  if (!id || line === undefined || !existsSync(id)) return { message, id }
  const text = new TextDecoder().decode(readFileSync(id))
  return { message, id, loc: { file: id, line, column }, frame: codeFrame(text, line, column) }
}
