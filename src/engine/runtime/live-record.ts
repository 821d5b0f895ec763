import type { Access, FloatAccess, VectorAccess } from './blackboard/access.ts'
import type { Cell } from './blackboard/cell.ts'
import { isVector, type Param, type Params } from '../program/definitions/params.ts'
import { quote } from '../base/wording.ts'
import { Variable } from '../program/columns.ts'

// `params` and `ctx.state` are objects whose fields read the current agent's columns when a leaf asks, so a leaf pays
// nothing for a field that it does not use, and neither back end has to copy values in or out.

// V8 boxes a float that a getter returns unless it inlines the getter, and it is sure to only if the getter, with all
// that it calls, is within 27 bytes of bytecode. So a float's cell is a hidden field of its own, and read without a call.
// Its setter calls the check only where the array is of whole numbers, so that V8 has that much less to inline.
const floatAccessor = (field: string): PropertyDescriptor & ThisType<Record<string, Cell>> => ({
  get(): number {
    const cell = this[field]
    return cell.data[cell.cursor.index]
  },
  set(value: number): void {
    const cell = this[field]
    if (!(value >= cell.safeFrom)) cell.check(value)
    cell.data[cell.cursor.index] = value
  },
})

// The two accessors below are identical on purpose: V8 gathers type feedback per function literal, and integers are too
// common to share theirs.
type Accessor = PropertyDescriptor & ThisType<{ '(accesses)': readonly Access[] }>
const integerAccessor = (index: number): Accessor => ({
  get(): unknown {
    return this['(accesses)'][index].value
  },
  set(value: unknown): void {
    this['(accesses)'][index].value = value
  },
})
const otherAccessor = (index: number): Accessor => ({
  get(): unknown {
    return this['(accesses)'][index].value
  },
  set(value: unknown): void {
    this['(accesses)'][index].value = value
  },
})

const refusingWrites = (name: string): PropertyDescriptor => ({
  set(): never {
    throw new TypeError(`A node can assign to ${quote(name)} only if it declares that param with write: true.`)
  },
})

/** Uses of one description share a prototype and accessors, and so a hidden class: the leaf's code stays monomorphic. */
const shapes = new WeakMap<object, { prototype: object; accessors: Map<string, PropertyDescriptor> }>()

/** A field of a node's state has no param. */
type Field = [name: string, value: unknown, writable: boolean, param?: Param]

const accessFor = (param: Param | undefined, access: Access): Access =>
  param?.type === 'point' ? (access as VectorAccess).asPoint() : access

function defineFields<Target extends object>(
  create: (prototype: object) => Target,
  description: object,
  fields: Field[],
  accessTo: (variable: Variable) => Access,
): Target {
  let shape = shapes.get(description)
  if (!shape) shapes.set(description, (shape = { prototype: {}, accessors: new Map() }))
  const accesses: Access[] = []
  const target = Object.defineProperty(create(shape.prototype), '(accesses)', { value: accesses })
  for (const [index, [name, value, writable, param]] of fields.entries()) {
    if (!(value instanceof Variable)) {
      Object.defineProperty(target, name, { value, enumerable: true })
      continue
    }
    const kind = value.type === 'f32' || value.type === 'f64' ? 'float' : value.type === 'i32' ? 'integer' : 'other'
    const field = `(${kind} ${index})`
    accesses[index] = accessFor(param, accessTo(value))
    if (kind === 'float') Object.defineProperty(target, field, { value: (accesses[index] as FloatAccess).cell })
    const accessor = shape.accessors.get(field) ?? {
      ...(kind === 'float' ? floatAccessor(field) : (kind === 'integer' ? integerAccessor : otherAccessor)(index)),
      ...(!writable && refusingWrites(name)),
      enumerable: true,
    }
    shape.accessors.set(field, accessor)
    Object.defineProperty(target, name, accessor)
  }
  return Object.preventExtensions(target)
}

const newRecord = (prototype: object): object => Object.create(prototype) as object

function liveField(name: string, param: Param, value: unknown, accessTo: (variable: Variable) => Access): Field {
  const writable = 'write' in param && param.write === true
  if (value === undefined) return [name, value, false]
  if (param.type === 'record')
    return [name, liveParams(param.fields, value as Record<string, unknown>, accessTo), false]
  if (param.type === 'list') return [name, liveList(param.of, value as unknown[], accessTo), false]
  return [name, value, writable, param]
}

function liveList(of: Param, items: readonly unknown[], accessTo: (variable: Variable) => Access): readonly unknown[] {
  // A vector key is a view already, so most lists can be plain arrays, which V8 indexes far faster.
  const fields = items.map((item, index) =>
    liveField(
      String(index),
      of,
      isVector(of) && item instanceof Variable ? accessFor(of, accessTo(item)).value : item,
      accessTo,
    ),
  )
  const values = fields.map(([, value]) => value)
  return values.some((value) => value instanceof Variable)
    ? defineFields(() => [], of, fields, accessTo)
    : Object.freeze(values)
}

export function liveParams(
  params: Params,
  values: Readonly<Record<string, unknown>>,
  accessTo: (variable: Variable) => Access,
): object {
  // A param that was not given is not a property, so that a leaf can test with `in`, and read a float that V8 need not
  // box.
  const given = Object.entries(params).filter(([name]) => values[name] !== undefined)
  const fields = given.map(([name, param]) => liveField(name, param, values[name], accessTo))
  return defineFields(newRecord, params, fields, accessTo)
}

export function liveState(
  description: object,
  state: Readonly<Record<string, Variable>>,
  accessTo: (variable: Variable) => Access,
): object {
  return defineFields(
    newRecord,
    description,
    Object.entries(state).map(([name, variable]) => [name, variable, true]),
    accessTo,
  )
}
