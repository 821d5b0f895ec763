// What code outside the engine may use of this layer.
export { generatedBackend } from './backend.ts'
export { type CompileOptions, compileTree, findMissingNodes, validateTree } from './compile-tree.ts'
export { Lineup } from './lineup.ts'
export { fingerprintOf, PRECOMPILED } from './precompiled.ts'
export { RELOAD_LISTENERS, reloadTree } from './reload.ts'
export { AS_SEQUENCE } from './trace/as-sequence.ts'
export { dryRun, type DryRunOptions, type TraceEntry } from './trace/dry-run.ts'
export type { Script } from './trace/script.ts'
