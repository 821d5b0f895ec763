import { TreeError, type Problem } from '../engine/base/index.ts'

/** The problems that an error stands for. Any other error is a bug, and goes on up. */
export function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof TreeError) return error.problems
  throw error
}
