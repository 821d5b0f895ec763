import type { Pool } from '../../engine/runtime/index.ts'

const sizeOf = (arrays: readonly ArrayBufferView[]): number =>
  arrays.reduce((sum, { byteLength }) => sum + byteLength, 0)

/** What a pool holds for its sleepers. It reads their private fields, as methods for this would be in every game's bundle. */
export function sleepBytesOf(sleepers: Pool['sleepers']): number {
  const own = [sleepers.masks, sleepers['words'], sleepers['stirred'], sleepers['fullWords'], sleepers['watched']]
  return sleepers.watches.reduce(
    (sum, watch) => sum + sizeOf([watch['used'], watch['entries'], watch['numbers']]) + 8 * watch['others'].length,
    sizeOf([...own, ...sleepers.alarms['levels']]),
  )
}
