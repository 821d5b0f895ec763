// What code outside the engine may use of this layer.
export { generatedBackend } from './backend.ts'
export { type CompileOptions, compileTree, findMissingNodes, validateTree } from './compile-tree.ts'
export { fingerprintOf, PRECOMPILED } from './precompiled.ts'
export { reloadTree } from './reload.ts'
export { AS_SEQUENCE } from './trace/as-sequence.ts'
export { dryRun, type DryRunOptions, type TraceEntry } from './trace/dry-run.ts'
export type { Script } from './trace/script.ts'
