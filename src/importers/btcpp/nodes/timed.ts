import { quote } from '../../../engine/base/index.ts'
import { isNameable } from '../script/expressions.ts'
import type { Branch, Visit } from '../visit.ts'

/** Seconds that no game lasts. */
const ENDLESS = '1e15'

/** Gives a node its `seconds` from a port in milliseconds. A key keeps its unit, so the seconds get a key of their own. */
export function timed(
  visit: Visit,
  port: string,
  isZeroEndless: boolean,
  make: (params: Branch['params']) => Branch,
): Branch | string {
  const given = visit.port(port)
  if (typeof given === 'string') {
    const seconds = Number(given) / 1000
    return seconds >= 0 && seconds < Infinity ? make({ seconds }) : `${quote(port)} is no number of milliseconds`
  }
  if (!isNameable(given) || !given.cell.require('f64')) return `${quote(given.name)} cannot be divided by 1000`
  const key = visit.scope.add(`${given.name.replace('@', '')}_seconds`, 'f64', 'The same time in seconds.')
  const [divide, lift] = [() => `${given.name} / 1000`, () => ENDLESS].map((value) => visit.set(key, value))
  const update = isZeroEndless ? visit.ifElse(() => `${given.name} == 0`, lift, divide) : divide
  return visit.over(
    'sequence',
    update,
    make(() => ({ seconds: { key: key.name } })),
  )
}
