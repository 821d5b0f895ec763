// What code outside the engine may use of this layer.
export { blueprintOf } from './blueprint.ts'
export {
  checkNumbersFit,
  countKeys,
  type Field,
  fieldsAt,
  isOwner,
  kindOf,
  readField,
  valueAt,
  writeField,
} from './fields.ts'
export { Match } from './match.ts'
export { pack, type Packing, unpack } from './packing.ts'
export {
  arraysNamed,
  type Arrival,
  type EntityMap,
  type Gaps,
  isTypedArray,
  type Observers,
  type Part,
  PART,
  type PartState,
  Stage,
  type TypedArray,
} from './parts.ts'
export { SaveError } from './save-file.ts'
