import { addComponent } from 'bitecs'
import { checkOptions } from '../../src/engine/format/options.ts'
import type { Vec3 } from '../../src/engine/index.ts'
import { cos } from '../../src/engine/portable-math.ts'
import { checkRange } from '../../src/navigation/base/amounts.ts'
import { Spot } from '../../src/navigation/base/spot.ts'
import { Lead, NOBODY } from '../../src/navigation/senses/store.ts'
import { navigationOf, navigatorOf } from '../navigation/component.ts'
import { perceptionOf, type PerceptionWorld } from './component.ts'

// What game code can do with sight and hearing.

export interface SensesOptions {
  /** 15 m by default. */
  sightRange?: number
  /** The whole angle, in degrees. 120 by default. */
  fieldOfView?: number
  /** Within this distance it notices others all around it. 2 m by default. */
  closeRange?: number
  /** How long a target that has gone out of sight still counts as seen. 0.75 s by default. */
  grace?: number
}

/** Lets a navigator see and hear. */
export function addSenses(world: PerceptionWorld, eid: number, options: SensesOptions = {}): void {
  checkOptions('addSenses', options, ['sightRange', 'fieldOfView', 'closeRange', 'grace'])
  const { unitsPerMetre } = navigatorOf(world, eid).navMesh
  const { sightRange = 15 * unitsPerMetre, fieldOfView = 120, closeRange = 2 * unitsPerMetre, grace = 0.75 } = options
  for (const [name, value] of Object.entries({ sightRange, fieldOfView, closeRange, grace })) checkRange(name, value)
  const store = perceptionOf(world)
  addComponent(world, eid, store)
  store.hasSenses[eid] = 1
  store.sightRange[eid] = sightRange
  store.closeRange[eid] = closeRange
  store.leastCosine[eid] = fieldOfView >= 360 ? -Infinity : cos((fieldOfView * Math.PI) / 360)
  store.grace[eid] = grace
  store.seen[eid] = NOBODY
  store.lead[eid] = Lead.None
}

/** All within `radius` hear it, through walls too, when the perception system next runs. */
export function makeNoise(world: PerceptionWorld, point: Vec3, radius: number): void {
  const { u, v, height } = Spot.at(point, navigationOf(world).navMesh.up)
  checkRange('radius', radius)
  // Finite, so that a save can hold it.
  perceptionOf(world).noises.push({ u, v, height, radius: Math.min(radius, Number.MAX_VALUE) })
}
