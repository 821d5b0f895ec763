export { dryRun, type DryRunOptions, type TraceEntry } from './engine/trace/dry-run.ts'
export type { Script } from './engine/trace/script.ts'
