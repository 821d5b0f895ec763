// What code outside the engine may use of this layer.
export { blueprintOf } from './blueprint.ts'
export { type Field, fieldsAt, readField, writeField } from './fields.ts'
export { Match } from './match.ts'
export { pack, type Packing, unpack } from './packing.ts'
export {
  arraysNamed,
  type Arrival,
  type EntityMap,
  type Gaps,
  type Observers,
  type Part,
  PART,
  type PartState,
  Stage,
  type TypedArray,
} from './parts.ts'
export { SaveError } from './save-file.ts'
