// The engine's public names that do not depend on an ECS.
export { FAILURE, RUNNING, SUCCESS, type Status } from './status.ts'

export { portableMath } from './portable-math.ts'

export type { Document, DocumentNode, KeyDeclaration, KeyType } from './format/document.ts'
export type { Vec2, Vec3 } from './base/vectors.ts'
export { parseTree, type ParseOptions } from './format/parse-tree.ts'
export { stringifyTree, type StringifyOptions } from './format/stringify-tree.ts'
export { formatProblem, TreeError, type Problem } from './format/problem.ts'

export {
  action,
  composite,
  condition,
  decorator,
  service,
  type Context,
  type ParentContext,
} from './definitions/define.ts'
export { promiseAction } from './definitions/promise-action.ts'
export type { NodeDefinition } from './definitions/definition.ts'
export type { Param } from './definitions/params.ts'

export { compileTree, validateTree, type CompileOptions } from './compiler/compile-tree.ts'
export { linkTree, type LinkOptions } from './runtime/link.ts'
export type { Program } from './program/program.ts'
export { buildTree, type Branch, type Makers } from './authoring/builder.ts'
export { describeNodes, type NodeSummary } from './authoring/describe-nodes.ts'
export { treeSchema } from './authoring/schema.ts'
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
} from './runtime/control.ts'
export type { TickBudget } from './schedule/budget.ts'
export { createTierSystem, type TierOptions, type TierSystem } from './schedule/tiers.ts'
export { reloadTree, type Reloaded } from './snapshot/reload.ts'
export { createSnapshot, type Snapshot } from './snapshot/rollback.ts'
export { hashState } from './snapshot/state-hash.ts'
export { saveBehaviors } from './snapshot/save.ts'
export { loadBehaviors, type Loaded, type LoadOptions } from './snapshot/load.ts'
export { SaveError } from './snapshot/save-file.ts'
export type { Included, StateOptions } from './snapshot/state-list.ts'
export type { RunningNode } from './snapshot/transfer.ts'
export { createBehaviorSender, type BehaviorSender } from './replication/sender.ts'
export { createBehaviorReceiver, type BehaviorReceiver } from './replication/receiver.ts'
export type { Received } from './replication/replica.ts'
export { ReplicationError } from './replication/replication-error.ts'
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
