// The engine's public names that do not depend on an ECS.
export { FAILURE, RUNNING, SUCCESS, type Status } from './base/status.ts'

export { portableMath } from './base/portable-math.ts'

export type { Document, DocumentNode, KeyDeclaration, KeyType } from './base/document.ts'
export type { Vec2, Vec3 } from './base/vectors.ts'
export { parseTree, type ParseOptions } from './format/parse-tree.ts'
export { stringifyTree, type StringifyOptions } from './format/stringify-tree.ts'
export { formatProblem, TreeError, type Problem } from './base/problem.ts'

export {
  action,
  composite,
  condition,
  decorator,
  service,
  type Context,
  type ParentContext,
  type SleepContext,
} from './program/definitions/define.ts'
export { promiseAction } from './program/definitions/promise-action.ts'
export type { NodeDefinition } from './program/definitions/definition.ts'
export type { Param } from './program/definitions/params.ts'

export { compileTree, validateTree, type CompileOptions } from './live/compile-tree.ts'
export { linkTree, type LinkOptions } from './runtime/link.ts'
export type { Program } from './program/program.ts'
export { buildTree, type Branch, type Makers } from './compiler/authoring/builder.ts'
export { describeNodes, type NodeSummary } from './compiler/authoring/describe-nodes.ts'
export { treeSchema } from './compiler/authoring/schema.ts'
export type { NodeInfo } from './program/tables.ts'
export type { Tree } from './runtime/tree.ts'

export {
  addBehavior,
  bindKeys,
  discardBehaviors,
  getActivePath,
  getStatus,
  hasBehavior,
  removeBehavior,
  type BehaviorSystem,
} from './runtime/agents.ts'
export {
  clearCooldown,
  getCooldown,
  pauseBehavior,
  resetBehavior,
  resumeBehavior,
  setGroup,
  setTickBudget,
  setTickInterval,
  wake,
} from './runtime/control.ts'
export type { TickBudget } from './runtime/schedule/budget.ts'
export { createTierSystem, type TierOptions, type TierSystem } from './runtime/schedule/tiers.ts'
export { reloadTree, type Reloaded } from './live/reload.ts'
export { createSnapshot, type Snapshot } from './state/rollback.ts'
export { hashState } from './state/state-hash.ts'
export { saveBehaviors } from './state/save.ts'
export { loadBehaviors, type Loaded, type LoadOptions } from './state/load.ts'
export { SaveError } from './state/save-file.ts'
export type { Included, StateOptions } from './state/state-list.ts'
export type { RunningNode } from './state/transfer.ts'
export { createBehaviorSender, type BehaviorSender } from './state/replication/sender.ts'
export { createBehaviorReceiver, type BehaviorReceiver } from './state/replication/receiver.ts'
export type { PoseOptions } from './state/replication/pose-writer.ts'
export type { Pose } from './state/replication/poses.ts'
export type { Received } from './state/replication/replica.ts'
export { ReplicationError } from './state/replication/replication-error.ts'
export { sendEvent, sendGroupEvent } from './runtime/events.ts'
export type { LogEntry } from './program/engine-calls.ts'
export type { AgentOptions, BehaviorSystemOptions } from './runtime/system-options.ts'
export { BehaviorError } from './runtime/behavior-error.ts'
export {
  agentKey,
  groupKey,
  readBlackboard,
  sharedKey,
  type AgentKey,
  type GroupKey,
  type SharedKey,
} from './runtime/keys.ts'
