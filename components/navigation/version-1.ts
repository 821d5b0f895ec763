import type { PartState, TypedArray } from '../../src/engine/snapshot/parts.ts'
import { usualMass } from '../../src/navigation/crowd/bodies.ts'
import { MOST_NEIGHBOURS, NOBODY, type NavigationStore } from '../../src/navigation/crowd/store.ts'

/** A save of version 1 has no masses, layers or stances. Its navigators get the defaults, and all look about afresh. */
function withBodies(saved: PartState, store: NavigationStore): PartState {
  const arrays = new Map(saved.names.map((name, at) => [name, saved.arrays[at]]))
  const members = arrays.get('members')!
  const radius = arrays.get('each.radius')!.map((each, eid) => (members[eid] ? each : 0))
  const { length } = radius
  const added: Record<string, TypedArray> = {
    radius,
    sortedU: arrays.get('each.placed.u')!,
    sortedV: arrays.get('each.placed.v')!,
    neighbours: new Int32Array(length * MOST_NEIGHBOURS),
    mass: radius.map((each) => usualMass(store, each)),
    layers: new Int32Array(length).fill(1),
    quarry: new Int32Array(length).fill(NOBODY),
  }
  for (const name of ['ignoredLayers', 'stance', 'blocker']) added[name] = new Int32Array(length)
  for (const name of ['coast', 'acceleration', 'turnRate', 'sidestepU', 'sidestepV', 'heldUp', 'knockU', 'knockV'])
    added[name] = new Float32Array(length)
  for (const [name, values] of Object.entries(added)) arrays.set(`each.${name}`, values)
  arrays.set('all.counters.looks', new Float64Array(1))
  arrays.delete('all.usualRadius.mean')
  arrays.delete('all.usualRadius.count')
  return { names: [...arrays.keys()], arrays: [...arrays.values()], extra: saved.extra }
}

export function fromVersion1(given: PartState, store: NavigationStore): PartState {
  const saved = given.names.includes('each.mass') ? given : withBodies(given, store)
  const arrays = new Map(saved.names.map((name, at) => [name, saved.arrays[at]]))
  const { length } = arrays.get('each.radius')!
  const added: Record<string, TypedArray> = {
    orderedSpeed: arrays.get('each.speed')!,
    orderedStop: arrays.get('each.stopDistance')!,
    speedFactor: new Float32Array(length).fill(1),
  }
  for (const name of ['tariff', 'approach']) added[name] = new Uint8Array(length)
  for (const name of ['polygonName', 'destinationName', 'blockedBy', 'paths.barrier'])
    added[name] = new Int32Array(length)
  for (const [name, values] of Object.entries(added)) arrays.set(`each.${name}`, values)
  arrays.set('buildings', new Uint8Array(0))
  for (const [name, blank] of Object.entries(store.pathFinder.ledger))
    arrays.set(`all.paths.${name}`, typeof blank === 'number' ? new Float64Array(1) : blank.slice().fill(0))
  for (const name of ['each.polygon', 'each.destinationPolygon']) arrays.delete(name)
  // No level has that fingerprint, so all are found on the mesh anew.
  return { names: [...arrays.keys()], arrays: [...arrays.values()], extra: { ...(saved.extra as object), ground: -1 } }
}
