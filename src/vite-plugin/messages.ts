import type { Problem } from '../engine/base/index.ts'

/** What the server and its pages say over Vite's socket. Files are named from Vite's root. */
export interface Messages {
  /** From a page that has imported a tree: its file may have changed, or be faulty, since it was served. */
  'hordetree:check': undefined
  /** From the server: the text of every imported file that is fit to run. A program's subtrees name its file too. */
  'hordetree:texts': [file: string, text: string, program?: string][]
  /** From a page that could not put these files to work. */
  'hordetree:refused': { files: string[]; problems: readonly Problem[] }
  /** From a worker that needs a fresh start, and cannot reload its page itself. */
  'hordetree:reload-pages': undefined
}
