import { NO_ENTITY } from '../format/read-key.ts'
import { AXES, type Vec2, type Vec3 } from '../format/scalars.ts'
import { quote, suggestion } from '../format/wording.ts'
import type { Variable } from '../program/columns.ts'
import type { Cell } from './cell.ts'
import { checkEntityId, type Generations } from './entities.ts'

/** Reads and writes one variable of the current agent, as the value that game code sees. */
export interface Access {
  value: unknown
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

class EnumAccess implements Access {
  constructor(
    private readonly cell: Cell,
    private readonly key: Variable,
  ) {}

  get value(): string {
    return this.key.values[this.cell.data[this.cell.cursor.index]]
  }

  set value(value: string) {
    const { name, values } = this.key
    const index = values.indexOf(value)
    if (index < 0)
      throw new RangeError(`${quote(name)} has no value ${quote(value)}.${suggestion(String(value), values)}`)
    this.cell.data[this.cell.cursor.index] = index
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
    const exists = eid !== undefined && this.generations.exists(eid)
    this.id.value = exists ? eid : NO_ENTITY
    this.generation.value = exists ? this.generations.of(eid) : 0
  }
}

const PARTS = Symbol('parts')

/** A vector whose fields read and write the columns themselves. */
interface VectorView {
  [PARTS]: readonly Cell[]
}

// Own and enumerable, so that spreading a vector copies it. Shared, so that all views of a size have one hidden class.
const AXIS_PROPERTIES = AXES.map((axis, part): [string, PropertyDescriptor & ThisType<VectorView>] => [
  axis,
  {
    enumerable: true,
    get(): number {
      return this[PARTS][part].value
    },
    set(value: number): void {
      this[PARTS][part].value = value
    },
  },
])
const VECTOR_PROTOTYPE = {}

class VectorAccess implements Access {
  private readonly view: Vec2

  constructor(private readonly parts: readonly Cell[]) {
    const properties = { [PARTS]: { value: parts }, ...Object.fromEntries(AXIS_PROPERTIES.slice(0, parts.length)) }
    this.view = Object.freeze(Object.create(VECTOR_PROTOTYPE, properties) as Vec2)
  }

  get value(): Vec2 {
    return this.view
  }

  set value(vector: Vec2) {
    const { parts } = this
    parts[0].value = vector.x
    parts[1].value = vector.y
    if (parts.length === 3) parts[2].value = (vector as Vec3).z
  }
}

export function accessTo(variable: Variable, cells: readonly Cell[], generations: Generations): Access {
  const parts = cells.slice(variable.column, variable.column + variable.width)
  switch (variable.type) {
    case 'bool':
      return new BooleanAccess(parts[0])
    case 'enum':
      return new EnumAccess(parts[0], variable)
    case 'entity':
      return new EntityAccess(parts[0], parts[1], generations)
    case 'vec2':
    case 'vec3':
      return new VectorAccess(parts)
    default:
      return parts[0]
  }
}
