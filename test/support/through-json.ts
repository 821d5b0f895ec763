import { vi } from 'vitest'

// Every tree that a test compiles from the source runs on a program that has been JSON text.
vi.mock('../../src/engine/compiler/to-program.ts', async (importOriginal) => {
  const original = await importOriginal()
  return { ...original, toProgram: (...given) => JSON.parse(JSON.stringify(original.toProgram(...given))) }
})
