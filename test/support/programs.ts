import { programSource } from '../../src/engine/compiler/program-source.ts'

/** A program as a build gives it, with its code. The first document is the tree's own. */
export const build = (documents, nodes = {}) =>
  // oxlint-disable-next-line no-implied-eval -- this stands for the import of a built module
  new Function(`return ${programSource(documents, nodes, (file) => file)}`)()

/** JSON holds no code. */
export const throughJson = (program) => JSON.parse(JSON.stringify(program))
