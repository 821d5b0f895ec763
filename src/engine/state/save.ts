import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { holdsDefault, type WorldValue } from '../runtime/blackboard/world-columns.ts'
import type { Home } from '../runtime/homes.ts'
import { describeTree, GIVE_VARIANTS, hasSameKit, identityOf, keyOf, revisionOf } from '../runtime/identity.ts'
import { runtimeOf } from '../runtime/runtime.ts'
import type { Compiled } from '../runtime/tree.ts'
import { blueprintOf } from './blueprint.ts'
import type { TypedArray } from './typed-array.ts'
import { encodeSave, SaveError } from './save-file.ts'
import type { Saved, SavedPool } from './saved.ts'
import { StateList, type StateOptions } from './state-list.ts'
import { livingIds } from './versions.ts'

const firstRows = (data: NumberArray, count: number): NumberArray =>
  Array.isArray(data) ? data.slice(0, count) : (data as TypedArray).subarray(0, count)

const isObject = (value: unknown): boolean => value !== undefined && value !== null

function checkTreesDiffer(order: readonly Home[]): void {
  const seen = new Map<string, Compiled>()
  for (const { compiled } of order.map(({ pool }) => pool)) {
    const key = `${revisionOf(compiled)} ${keyOf(identityOf(compiled))}`
    if (!hasSameKit(compiled, seen.get(key) ?? compiled)) {
      throw new SaveError(
        `Agents run two trees named ${describeTree(identityOf(compiled))} that differ only in their nodes or assets, ` +
          `so no load could tell them apart. ${GIVE_VARIANTS}`,
      )
    }
    seen.set(key, compiled)
  }
}

function savePool({ pool: { compiled, tables, cells, owned, count } }: Home): SavedPool {
  const columns: SavedPool['columns'] = cells.map(() => null)
  for (const column of owned) {
    const rows = firstRows(cells[column].data, count)
    columns[column] = tables.columns[column].type === 'object' ? Uint8Array.from(rows, (each) => +isObject(each)) : rows
  }
  const { variant } = compiled.kit
  return { blueprint: blueprintOf(tables), variant, revision: revisionOf(compiled), count, columns }
}

function withoutSpareRows(value: WorldValue): WorldValue {
  let rows = value.arrays[0].length
  while (rows > 0 && holdsDefault(value, rows - 1)) rows--
  return { columns: value.columns, arrays: value.arrays.map((data) => firstRows(data, rows)) }
}

/**
 * Saves all the running state of a world's agents as bytes. Objects in keys are left out, and so are keys bound to the
 * game's arrays.
 */
export function saveBehaviors(world: object, options: StateOptions = {}): Uint8Array<ArrayBuffer> {
  const list = StateList.of('saveBehaviors', runtimeOf(world), options)
  const { counters, generations, order, worldValues, parts } = list.read('Saving')
  checkTreesDiffer(order)
  const saved: Saved = {
    counters,
    generations: generations.subarray(0, generations.findLastIndex(Boolean) + 1),
    pools: order.map(savePool),
    worldValues: worldValues.filter(({ columns }) => columns[0].type !== 'object').map(withoutSpareRows),
    worldObjects: worldValues
      .filter(({ columns, arrays }) => columns[0].type === 'object' && (arrays[0] as unknown[]).some(isObject))
      .map(({ columns }) => columns[0].role),
    parts: parts.map(({ name, part }) => {
      const { names, arrays, extra } = part.gather(true)
      return { name, names, arrays, extra }
    }),
  }
  const { host } = list.runtime
  if (host.ids.versionBits) saved.versions = { bits: host.ids.versionBits, ids: livingIds(host) }
  return encodeSave(saved)
}
