import { quote } from '../engine/format/wording.ts'

/** The game's code may throw anything. */
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : typeof error === 'string' ? error : quote(error)
