import { existsSync, readFileSync } from 'node:fs'
import type { Problem } from '../engine/base/index.ts'
import type { Project } from './project.ts'

const LINES_AROUND = 2
/** A node takes one line, which can be far wider than the overlay. */
const WIDTH = 80
const FURTHEST_CARET = 60
const MOST_LISTED = 20

/** An error in the form that Vite's overlay and its build both show. */
export interface Fault {
  message: string
  id?: string
  loc?: { file: string; line: number; column: number }
  frame?: string
}

function excerpt(line: string, left: number): string {
  const part = line.slice(left, left + WIDTH).replaceAll('\t', ' ')
  return (left > 0 ? `…${part.slice(1)}` : part) + (line.length > left + WIDTH ? '…' : '')
}

function codeFrame(text: string, line: number, column: number): string {
  const gutter = String(line + LINES_AROUND).length
  const row = (label: number | '', content: string): string => `${String(label).padEnd(gutter)} | ${content}\n`
  const first = Math.max(1, line - LINES_AROUND)
  const shown = text.split(/\r\n?|\n/).slice(first - 1, line + LINES_AROUND)
  const rows = shown.map((source, index) => {
    if (first + index !== line) return row(first + index, excerpt(source, 0))
    const left = Math.max(0, column - FURTHEST_CARET)
    return row(line, excerpt(source, left)) + row('', '^'.padStart(column - left))
  })
  return rows.join('')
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
