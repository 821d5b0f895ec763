import type { Cell } from '../../runtime/blackboard/cell.ts'
import { nearestI32 } from '../../runtime/blackboard/limits.ts'
import type { KeyScope } from '../../base/document.ts'
import type { Variable } from '../../program/columns.ts'
import type { Pool } from '../../runtime/pool.ts'
import { blankRow, type Row, type Value } from './fields.ts'
import { GROUP_FIELD, layoutOf, PATH_FIELD, type Layout } from './layout.ts'

// Not `cell.value`, whose accessors must see only numbers to stay fast.
const current = (cell: Cell): number => cell.data[cell.cursor.index]

/** A reader for each of a key's fields. A bound array may hold anything, so each value is fitted to the key's type. */
function readersOf({ type, values, column, width }: Variable, { cells, environment }: Pool): (() => Value)[] {
  const cell = cells[column]
  switch (type) {
    case 'entity':
      return [() => environment.ids.idOf(environment.generations.resolve(current(cell), current(cells[column + 1])))]
    case 'string':
      return [() => String(current(cell) ?? '')]
    case 'bool':
      return [() => (current(cell) ? 1 : 0)]
    case 'enum':
      return [() => (values[current(cell)] === undefined ? values.length : current(cell))]
    case 'i32':
      return [() => nearestI32(current(cell))]
    case 'f64':
      return [() => Number(current(cell))]
    default:
      return cells.slice(column, column + width).map((axis) => () => Math.fround(current(axis)))
  }
}

/** Reads what a client may see of a pool's current agent, into rows that it uses again. */
export class Sampler {
  readonly layout: Layout
  private readonly readers: Record<KeyScope, (() => Value)[]> = { agent: [], group: [], shared: [] }
  private readonly rows: Record<KeyScope, Row>
  /** For each node, the latest reading of a path that it was on. */
  private readonly metAt: Float64Array
  private readings = 0

  constructor(private readonly pool: Pool) {
    const { keys, fields } = (this.layout = layoutOf(pool.compiled))
    this.metAt = new Float64Array(this.layout.nodes.length)
    this.rows = { agent: blankRow(fields.agent), group: blankRow(fields.group), shared: blankRow(fields.shared) }
    this.readers.agent[PATH_FIELD] = () => this.readPath()
    this.readers.agent[GROUP_FIELD] = fields.group.length > 0 ? () => pool.group.index : () => 0
    for (const { name, scope } of keys) this.readers[scope].push(...readersOf(pool.tables.keys.get(name)!, pool))
  }

  read(scope: KeyScope): Readonly<Row> {
    const readers = this.readers[scope]
    const row = this.rows[scope]
    for (let index = 0; index < readers.length; index++) row[index] = readers[index]()
    return row
  }

  /** A step's lanes come after its own, so from the last lane back, a node is met after those below it. */
  private readPath(): string {
    const { pool, metAt } = this
    const { lanes, steps, nodes } = pool.tables
    const reading = ++this.readings
    let tips = ''
    for (let lane = lanes.started.length - 1; lane >= 0; lane--) {
      const step = pool.startedIn(lane)
      if (step < 0) continue
      let node = steps.node[step]
      if (metAt[node] !== reading) tips += String.fromCharCode(node)
      for (; node >= 0 && metAt[node] !== reading; node = nodes.parent[node]) metAt[node] = reading
    }
    return tips
  }
}
