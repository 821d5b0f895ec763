import { isRecord } from '../../base/json.ts'
import type { Reporter } from '../../format/reporter.ts'
import { readNumber, readText, refuse } from '../../format/scalars.ts'
import { quote } from '../../base/wording.ts'

/**
 * Gives each leaf type a string with one result letter for each tick of the tree, whether or not the leaf is reached.
 * The last letter repeats.
 */
export interface Script {
  /** Seconds for each tick. */
  dt: number
  ticks: number
  /** By type: S, F or R for each tick, meaning success, failure or running. */
  actions?: Readonly<Record<string, string>>
  /** By type: S or F for each tick. */
  conditions?: Readonly<Record<string, string>>
  /** The game's decorators that should just pass their child's result on. */
  decorators?: readonly string[]
  /** The game's composites that should run as sequences. */
  composites?: readonly string[]
  /** The game's services that should do nothing. */
  services?: readonly string[]
  /** Values for keys, stored just before the tick of that number. Ticks count from 1. */
  set?: Readonly<Record<string, Readonly<Record<string, unknown>>>>
  /** Events to send just before the tick of that number. */
  events?: Readonly<Record<string, readonly string[]>>
}

const FIELDS = ['dt', 'ticks', 'actions', 'conditions', 'decorators', 'composites', 'services', 'set', 'events']
const MOST_TICKS = 1_000_000

function mapFields<Value>(
  raw: unknown,
  report: Reporter,
  read: (value: unknown, report: Reporter, name: string) => Value,
): Record<string, Value> {
  if (raw == null) return {}
  if (!isRecord(raw)) return refuse(raw, 'an object', report) ?? {}
  return Object.fromEntries(Object.entries(raw).map(([name, value]) => [name, read(value, report.at(name), name)]))
}

function readNames(raw: unknown, report: Reporter): string[] {
  if (!Array.isArray(raw)) return refuse(raw, 'a list of names', report) ?? []
  return raw.flatMap((name, index) => readText(name, report.at(index)) ?? [])
}

const letters =
  (pattern: RegExp, allowed: string) =>
  (raw: unknown, report: Reporter): string => {
    const given = typeof raw === 'string' ? raw.replace(/\s/g, '').toUpperCase() : ''
    return pattern.test(given) ? given : (refuse(raw, `only the letters ${allowed}`, report) ?? '')
  }

/** The script in its clean form. It is not valid if an error was reported. */
export function readScript(raw: unknown, report: Reporter): Required<Script> | undefined {
  if (!isRecord(raw)) return report.error(`A script must be an object with "dt" and "ticks", not ${quote(raw)}.`)
  for (const field of Object.keys(raw)) {
    if (!FIELDS.includes(field))
      report.at(field).error(`A script has no field ${quote(field)}.${report.suggest(field, FIELDS)}`)
  }
  const ticks = readNumber(raw.ticks, { whole: true, min: 0, max: MOST_TICKS }, report.at('ticks')) ?? 0
  const byTick = <Value>(field: string, read: (value: unknown, report: Reporter) => Value): Record<string, Value> =>
    mapFields(raw[field], report.at(field), (value, place, tick) => {
      if (!/^[1-9]\d*$/.test(tick)) place.error(`${quote(tick)} is no tick's number. Ticks count from 1.`)
      return read(value, place)
    })
  const script = {
    dt: readNumber(raw.dt, { min: 0 }, report.at('dt')) ?? 0,
    ticks,
    actions: mapFields(raw.actions, report.at('actions'), letters(/^[SFR]+$/, 'S, F and R')),
    conditions: mapFields(raw.conditions, report.at('conditions'), letters(/^[SF]+$/, 'S and F')),
    decorators: readNames(raw.decorators ?? [], report.at('decorators')),
    composites: readNames(raw.composites ?? [], report.at('composites')),
    services: readNames(raw.services ?? [], report.at('services')),
    set: byTick('set', (values, place) => mapFields(values, place, (value) => value)),
    events: byTick('events', readNames),
  }
  for (const type of Object.keys(script.actions)) {
    if (!Object.hasOwn(script.conditions, type)) continue
    report.at('actions', type).error(`${quote(type)} is listed both as an action and as a condition.`)
  }
  return script
}
