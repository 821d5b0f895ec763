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
export { loadBehaviors } from './load.ts'
export { Match } from './match.ts'
export { ChangeKeeper, wholeSizeOf } from './packed/changed-array.ts'
export { hashRows } from './packed/hash-rows.ts'
export { type Kept, unpacked } from './packed/compact-array.ts'
export { pack, type Packing, unpack } from './packing.ts'
export {
  arraysNamed,
  type Arrival,
  type EntityMap,
  type Gaps,
  type KeptState,
  type Observers,
  type Part,
  PART,
  type PartState,
  Stage,
} from './parts.ts'
export { saveBehaviors } from './save.ts'
export { SaveError } from './save-file.ts'
export { StateCopy } from './state-copy.ts'
export { hashAgents, hashWorldValues } from './state-hash.ts'
export { type Included, StateList } from './state-list.ts'
export { isTypedArray, type TypedArray } from './typed-array.ts'
