export { dryRun, type DryRunOptions, type Script, type TraceEntry } from './engine/trace/dry-run.ts'
