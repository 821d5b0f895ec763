import { NO_ENTITY } from '../../base/value-types.ts'
import { AXES, type Vec2, type Vec3 } from '../../base/vectors.ts'
import type { Variable } from '../../program/columns.ts'
import type { Cell } from './cell.ts'
import { checkEntityId, type Generations } from './entities.ts'
import type { EntityIds } from './entity-ids.ts'
import { indexInEnum } from './values.ts'

/** Reads and writes one variable of the current agent, as the value that game code sees. */
export interface Access {
  value: unknown
  /** Set if the value is an id with a version: the same key, read and written as an index. */
  byIndex?: Access
}

export class FloatAccess implements Access {
  constructor(readonly cell: Cell) {}

  get value(): number {
    return this.cell.value
  }

  set value(value: number) {
    this.cell.check(value)
    this.cell.value = value
  }
}

class IntegerAccess implements Access {
  constructor(private readonly cell: Cell) {}

  get value(): number {
    return this.cell.value
  }

  set value(value: number) {
    // Adding 0 turns -0 into 0, which a bound array of floats would not do.
    const whole = Math.trunc(value) + 0
    this.cell.check(whole)
    this.cell.value = whole
  }
}

class BooleanAccess implements Access {
  constructor(private readonly cell: Cell) {}

  get value(): boolean {
    return Boolean(this.cell.data[this.cell.cursor.index])
  }

  set value(value: boolean) {
    this.cell.data[this.cell.cursor.index] = value ? 1 : 0
  }
}

/** For strings and objects. Not the cell itself, whose accessors must see only numbers to stay fast. */
class ReferenceAccess implements Access {
  constructor(private readonly cell: Cell) {}

  get value(): unknown {
    return this.cell.data[this.cell.cursor.index]
  }

  set value(value: unknown) {
    this.cell.data[this.cell.cursor.index] = value as number
  }
}

class EnumAccess implements Access {
  constructor(
    private readonly cell: Cell,
    private readonly key: Variable,
  ) {}

  get value(): string {
    return this.key.values[this.cell.data[this.cell.cursor.index]]
  }

  set value(value: string) {
    this.cell.data[this.cell.cursor.index] = indexInEnum(this.key, value)
  }
}

class EntityAccess implements Access {
  constructor(
    private readonly id: Cell,
    private readonly generation: Cell,
    private readonly generations: Generations,
  ) {}

  get value(): number | undefined {
    const eid = this.generations.resolve(this.id.value, this.generation.value)
    return eid === NO_ENTITY ? undefined : eid
  }

  set value(eid: number | undefined) {
    if (eid !== undefined) checkEntityId(eid)
    const exists = eid !== undefined && this.generations.isStaying(eid)
    this.id.value = exists ? eid : NO_ENTITY
    this.generation.value = exists ? this.generations.of(eid) : 0
  }
}

class VersionedAccess implements Access {
  constructor(
    readonly byIndex: EntityAccess,
    private readonly ids: EntityIds,
  ) {}

  get value(): number | undefined {
    const index = this.byIndex.value
    return index && this.ids.idOf(index)
  }

  set value(id: number | undefined) {
    this.byIndex.value = this.ids.indexOf(id!)
  }
}

interface VectorCells {
  cellX: Cell
  cellY: Cell
  cellZ: Cell
}

// The fields of a vector that reads and writes the columns themselves. Each is spelt out, and reads without going
// through `Cell.value`, to stay under the size up to which V8 always inlines a getter.
const AXIS_PROPERTIES = Object.getOwnPropertyDescriptors<Vec3 & ThisType<VectorCells>>({
  get x() {
    const cell = this.cellX
    return cell.data[cell.cursor.index]
  },
  set x(value) {
    const cell = this.cellX
    if (!(value >= cell.safeFrom)) cell.check(value)
    cell.data[cell.cursor.index] = value
  },
  get y() {
    const cell = this.cellY
    return cell.data[cell.cursor.index]
  },
  set y(value) {
    const cell = this.cellY
    if (!(value >= cell.safeFrom)) cell.check(value)
    cell.data[cell.cursor.index] = value
  },
  get z() {
    const cell = this.cellZ
    return cell.data[cell.cursor.index]
  },
  set z(value) {
    const cell = this.cellZ
    if (!(value >= cell.safeFrom)) cell.check(value)
    cell.data[cell.cursor.index] = value
  },
})
const VECTOR_PROTOTYPE = {}

// A separate prototype. On a shared one, a second kind of `z` would make V8 turn the later kind of view into a slow
// dictionary.
const FLAT_PROTOTYPE = {}
const NO_Z: PropertyDescriptor = { get: () => NaN, set() {}, enumerable: true }

function vectorView([x, y, z]: readonly Cell[], isFlatPoint: boolean): Vec2 {
  const view = Object.create(isFlatPoint ? FLAT_PROTOTYPE : VECTOR_PROTOTYPE, {
    cellX: { value: x },
    cellY: { value: y },
    cellZ: { value: z },
  }) as Vec2
  for (const axis of AXES.slice(0, z ? 3 : 2)) Object.defineProperty(view, axis, AXIS_PROPERTIES[axis])
  if (isFlatPoint) Object.defineProperty(view, 'z', NO_Z)
  return Object.freeze(view)
}

export class VectorAccess implements Access {
  private readonly view: Vec2

  constructor(
    private readonly parts: readonly Cell[],
    isFlatPoint = false,
  ) {
    this.view = vectorView(parts, isFlatPoint)
  }

  /** The same key with three axes. The `z` of a vec2 reads as NaN, and drops what is written to it. */
  asPoint(): VectorAccess {
    return this.parts.length === 3 ? this : new VectorAccess(this.parts, true)
  }

  get value(): Vec2 {
    return this.view
  }

  set value(vector: Vec2) {
    const { parts } = this
    const { x, y } = vector
    const z = parts.length === 3 ? (vector as Vec3).z : 0
    // Check all axes first, so that an error leaves every axis as it was.
    if (!(x >= parts[0].safeFrom)) parts[0].check(x)
    if (!(y >= parts[1].safeFrom)) parts[1].check(y)
    if (parts.length === 3 && !(z >= parts[2].safeFrom)) parts[2].check(z)
    parts[0].value = x
    parts[1].value = y
    if (parts.length === 3) parts[2].value = z
  }
}

export function accessTo(
  variable: Variable,
  cells: readonly Cell[],
  { generations, ids }: { generations: Generations; ids: EntityIds },
): Access {
  const parts = cells.slice(variable.column, variable.column + variable.width)
  for (const cell of parts) cell.name = variable.name
  switch (variable.type) {
    case 'i32':
      return new IntegerAccess(parts[0])
    case 'bool':
      return new BooleanAccess(parts[0])
    case 'enum':
      return new EnumAccess(parts[0], variable)
    case 'string':
    case 'object':
      return new ReferenceAccess(parts[0])
    case 'entity': {
      const access = new EntityAccess(parts[0], parts[1], generations)
      return ids.versionBits ? new VersionedAccess(access, ids) : access
    }
    case 'vec2':
    case 'vec3':
      return new VectorAccess(parts)
    default:
      return new FloatAccess(parts[0])
  }
}
