// What code outside the engine may use of this layer.
export {
  type AnyDocument,
  type Document,
  type DocumentNode,
  FORMAT_VERSION,
  KEY_SCOPES,
  KEY_TYPES,
  type KeyDeclaration,
  type KeyScope,
  type KeyType,
  type Path,
} from './document.ts'
export { Hash, mix } from './hash.ts'
export { isRecord, setField } from './json.ts'
export { checkFields, checkOptions } from './options.ts'
export { atan2, cos, Direction, hypot, sin, square } from './portable-math.ts'
export { faultIn, formatProblem, type Problem, TreeError } from './problem.ts'
export { FAILURE, type Outcome, RUNNING, type Status, SUCCESS } from './status.ts'
export { describeType, fitsI32, I32_RANGE, type Key, NO_ENTITY, sameType, type ValueType } from './value-types.ts'
export { AXES, toVector, type Vec2 } from './vectors.ts'
export { countOf, listOf, messageOf, quote, suggestion } from './wording.ts'
