import { addComponent, query } from 'bitecs'
import { checkOptions, cos } from '../../src/engine/base/index.ts'
import { checkRange } from '../../src/navigation/base/amounts.ts'
import type { Point } from '../../src/navigation/base/spot.ts'
import { Lead, NOBODY, type PerceptionStore } from '../../src/navigation/senses/store.ts'
import { indexIn } from '../bitecs/adapter.ts'
import { observeOwn } from '../bitecs/observers.ts'
import { followComponent } from '../inherit.ts'
import { navigationOf, navigatorIndex } from '../navigation/component.ts'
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

const SENSES_OPTIONS = ['sightRange', 'fieldOfView', 'closeRange', 'grace'] as const

/** What the store keeps of the options. */
const SETTINGS = ['sightRange', 'closeRange', 'leastCosine', 'grace'] as const

function resetSenses(world: PerceptionWorld, eid: number, options: SensesOptions): void {
  const { unitsPerMetre } = navigationOf(world).navMesh
  const { sightRange = 15 * unitsPerMetre, fieldOfView = 120, closeRange = 2 * unitsPerMetre, grace = 0.75 } = options
  const store = perceptionOf(world)
  store.hasSenses[eid] = 1
  store.sightRange[eid] = sightRange
  store.closeRange[eid] = closeRange
  store.leastCosine[eid] = fieldOfView >= 360 ? -Infinity : cos((fieldOfView * Math.PI) / 360)
  store.grace[eid] = grace
  store.seen[eid] = NOBODY
  store.lead[eid] = Lead.None
  navigationOf(world).wake(eid)
}

/** Past its end a typed array holds no position, so such an entity would never be seen, and nobody told. */
function watchVisible(world: PerceptionWorld): void {
  const { Visible } = perceptionOf(world)
  const { u } = navigationOf(world).position
  const check = (eid: number): void => {
    if (eid < u.length || !ArrayBuffer.isView(u)) return
    throw new RangeError(
      `Entity ${eid} cannot be Visible: the position arrays hold ids below ${u.length}. Make them longer.`,
    )
  }
  for (const eid of query(world, [Visible], { commit: false })) check(indexIn(world, eid))
  observeOwn(world, 'add', Visible, check)
}

/** Has the store follow whoever gets or loses the component. */
export function followSenses(world: PerceptionWorld): PerceptionStore {
  const store = perceptionOf(world)
  followComponent<Record<string, number>>(world, store, () => {
    watchVisible(world)
    return {
      reset: (eid) => resetSenses(world, eid, {}),
      drop(eid) {
        store.hasSenses[eid] = 0
        navigationOf(world).wake(eid)
      },
      read: (eid) => Object.fromEntries(SETTINGS.map((name) => [name, store[name][eid]])),
      write(eid, settings) {
        for (const name of SETTINGS) store[name][eid] = settings[name] ?? store[name][eid]
      },
    }
  })
  return store
}

/** Lets a navigator see and hear. */
export function addSenses(world: PerceptionWorld, eid: number, options: SensesOptions = {}): void {
  checkOptions('addSenses', options, SENSES_OPTIONS)
  const index = navigatorIndex(world, eid)
  for (const name of SENSES_OPTIONS) if (options[name] !== undefined) checkRange(name, options[name])
  addComponent(world, eid, followSenses(world))
  resetSenses(world, index, options)
}

/** All within `radius` hear it, through walls too, when the perception system next runs. */
export function makeNoise(world: PerceptionWorld, point: Point, radius: number): void {
  const { u, v, height } = navigationOf(world).navMesh.ground.spotAt(point)
  checkRange('radius', radius)
  // Finite, so that a save can hold it.
  perceptionOf(world).noises.push({ u, v, height, radius: Math.min(radius, Number.MAX_VALUE) })
}
