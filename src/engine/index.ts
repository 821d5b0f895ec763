// The engine's public names that do not depend on an ECS.
export { FAILURE, RUNNING, SUCCESS, type Status } from './status.ts'

export type { Document, DocumentNode, KeyDeclaration, KeyType } from './format/document.ts'
export type { Vec2, Vec3 } from './format/scalars.ts'
export { parseTree, type ParseOptions } from './format/parse-tree.ts'
export { TreeError, type Problem } from './format/problem.ts'

export { action, composite, condition, decorator, type Context, type ParentContext } from './definitions/define.ts'
export type { NodeDefinition } from './definitions/definition.ts'
export type { Param } from './definitions/params.ts'

export { compileTree, type CompileOptions } from './compiler/compile-tree.ts'
export type { NodeInfo } from './program/tables.ts'
export type { Tree } from './runtime/tree.ts'

export {
  addBehavior,
  bindKeys,
  getActivePath,
  getStatus,
  hasBehavior,
  removeBehavior,
  type BehaviorSystem,
} from './runtime/agents.ts'
export type { BehaviorSystemOptions } from './runtime/runtime.ts'
export { BehaviorError } from './runtime/behavior-error.ts'
export { agentKey, readBlackboard, sharedKey, type AgentKey, type SharedKey } from './runtime/keys.ts'
