import type { PartState, TypedArray } from '../../src/engine/state/index.ts'
import { usualMass } from '../../src/navigation/crowd/bodies.ts'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import { MOST_NEIGHBOURS, NOBODY } from '../../src/navigation/kernel/rows.ts'

const BLANK = [
  [Uint8Array, ['tariff', 'approach']],
  [Int32Array, ['ignoredLayers', 'stance', 'blocker', 'polygonName', 'destinationName', 'blockedBy', 'paths.barrier']],
  [Float32Array, ['coast', 'acceleration', 'turnRate', 'sidestepU', 'sidestepV', 'heldUp', 'knockU', 'knockV']],
] as const

const DROPPED = ['all.usualRadius.mean', 'all.usualRadius.count', 'each.polygon', 'each.destinationPolygon']

/** A save of version 1 knows no bodies or areas, and has polygons by their numbers. Its navigators get the defaults, and plan afresh. */
export function fromVersion1(saved: PartState, store: NavigationStore): PartState {
  const arrays = new Map(saved.names.map((name, at) => [name, saved.arrays[at]]))
  const members = arrays.get('members')!
  const radius = arrays.get('each.radius')!.map((each, eid) => (members[eid] ? each : 0))
  const { length } = radius
  const added: Record<string, TypedArray> = {
    radius,
    sortedU: arrays.get('each.placed.u')!,
    sortedV: arrays.get('each.placed.v')!,
    orderedSpeed: arrays.get('each.speed')!,
    orderedStop: arrays.get('each.stopDistance')!,
    speedFactor: new Float32Array(length).fill(1),
    neighbours: new Int32Array(length * MOST_NEIGHBOURS),
    mass: radius.map((each) => usualMass(store, each)),
    layers: new Int32Array(length).fill(1),
    quarry: new Int32Array(length).fill(NOBODY),
  }
  for (const [Type, names] of BLANK) for (const name of names) added[name] = new Type(length)
  for (const [name, values] of Object.entries(added)) arrays.set(`each.${name}`, values)
  for (const [name, values] of Object.entries(store.pathFinder.ledger))
    arrays.set(`all.paths.${name}`, typeof values === 'number' ? new Float64Array(1) : values.slice().fill(0))
  arrays.set('all.counters.looks', new Float64Array(1))
  arrays.set('buildings', new Uint8Array(0))
  for (const name of DROPPED) arrays.delete(name)
  // No level has this fingerprint, so all navigators are located on the mesh again.
  return { names: [...arrays.keys()], arrays: [...arrays.values()], extra: { ...(saved.extra as object), ground: -1 } }
}
