// What code outside the engine may use of this layer.
export { keyUsesOf } from './call-keys.ts'
export {
  type Column,
  ColumnList,
  type ColumnScope,
  Flag,
  FLAGS_COLUMN,
  GROUP_COLUMN,
  INTERVAL_COLUMN,
  type Meaning,
  type NamedKind,
  RANDOM_COLUMN,
  STATUS_COLUMN,
  Variable,
} from './columns.ts'
export { action, composite, condition, decorator, service } from './definitions/define.ts'
export {
  byIndex,
  MINDS_KEYS,
  type NodeDefinition,
  type NodeDefinitions,
  type NodeKind,
} from './definitions/definition.ts'
export type { Param, Params, ParamValues } from './definitions/params.ts'
export { type Flow, StepOp } from './flow.ts'
export { type Call, ROOT_LANE, type Tables } from './tables.ts'
export { ask, FALSE, inTurn, read, type Term, TermOp, TIME_TOLERANCE, TRUE, write } from './terms.ts'
export { assetKey } from './values.ts'
