export { dryRun, type DryRunOptions, type TraceEntry, type Script } from './engine/live/index.ts'
