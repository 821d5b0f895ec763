import { Direction } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { catchUpWithMesh } from '../crowd/mesh-changes.ts'
import { locate } from '../crowd/placement.ts'
import type { NavigationStore } from '../crowd/store.ts'
import { OPEN_SHEET } from '../mesh/sheets.ts'
import { Lead, NOBODY, type PerceptionStore } from './store.ts'

/** Who has a component: by ascending id, and as flags. */
export interface Roll {
  readonly ids: Int32Array
  readonly flags: Uint8Array
}

export interface Perceiver {
  perceive: (dt: number) => void
  /** All who had their eyes on the target lose sight of it. */
  hide: (target: number) => void
}

/** `interval` is the seconds between one entity's looks. */
export function createPerceiver(
  senses: PerceptionStore,
  navigation: NavigationStore,
  { sensing, visible, navigators }: Record<'sensing' | 'visible' | 'navigators', Roll>,
  interval: number,
): Perceiver {
  const { navMesh, position, heading } = navigation
  const { progress } = senses
  const noisePlace = new Spot()
  const self = new Spot()
  const facing = new Direction()
  const targetPlaces: Spot[] = []

  function loseSight(eid: number): void {
    senses.seen[eid] = NOBODY
    senses.lead[eid] = Lead.LostSight
    navigation.wake(eid)
    senses.leadPlace.store(eid, senses.seenPlace.load(eid, self))
  }

  function sees(eid: number, target: Spot): boolean {
    const distance = self.distanceTo(target)
    if (distance > senses.sightRange[eid] || target.polygon === NO_POLYGON) return false
    facing.radians = heading[eid]
    facing.findVector()
    const ahead = facing.x * (target.u - self.u) + facing.y * (target.v - self.v)
    const isInView = distance <= senses.closeRange[eid] || ahead >= senses.leastCosine[eid] * distance
    return isInView && navMesh.surface.isStraightWalk(self, target)
  }

  /** An entity keeps its eyes on the one that it has seen, and otherwise notices the nearest. */
  function look(eid: number, targets: ArrayLike<number>): void {
    let nearest = -1
    // `locate` would move one that is no longer a navigator onto the mesh.
    const walksInOpen = navigators.flags[eid] && navigation.sheet[eid] === OPEN_SHEET
    if (walksInOpen && navigation.buildings.obstacleOf(eid) === undefined) locate(navigation, eid, self)
    else navMesh.settle(position.load(eid, self))
    for (let index = 0; index < targets.length; index++) {
      const isWanted =
        senses.seen[eid] === NOBODY
          ? targets[index] !== eid &&
            (nearest < 0 || self.distanceTo(targetPlaces[index]) < self.distanceTo(targetPlaces[nearest]))
          : targets[index] === senses.seen[eid]
      if (isWanted && sees(eid, targetPlaces[index])) nearest = index
    }
    if (nearest >= 0) {
      if (senses.seen[eid] === NOBODY) navigation.wake(eid)
      senses.seen[eid] = targets[nearest]
      senses.seenAt[eid] = progress.now
      senses.seenPlace.store(eid, targetPlaces[nearest])
    } else if (senses.seen[eid] !== NOBODY && progress.now - senses.seenAt[eid] >= senses.grace[eid]) {
      loseSight(eid)
    }
  }

  function hearNoises(listeners: ArrayLike<number>): void {
    for (const { radius, ...at } of senses.noises) {
      const place = Object.assign(noisePlace, at)
      for (let index = 0; index < listeners.length; index++) {
        const eid = listeners[index]
        if (!(position.load(eid, self).distanceTo(place) <= radius)) continue
        senses.lead[eid] = Lead.Noise
        navigation.wake(eid)
        senses.leadPlace.store(eid, place)
      }
    }
    senses.noises.length = 0
  }

  function perceive(dt: number): void {
    progress.now += dt
    catchUpWithMesh(navigation)
    const lookers = sensing.ids
    const targets = visible.ids
    for (let index = 0; index < targets.length; index++) {
      navMesh.settle(position.load(targets[index], (targetPlaces[index] ??= new Spot())))
    }
    progress.looksOwed = Math.min(
      lookers.length,
      progress.looksOwed + lookers.length * (dt < interval ? dt / interval : 1),
    )
    const looks = Math.floor(progress.looksOwed)
    progress.looksOwed -= looks
    for (let count = 0; count < looks; count++) {
      progress.lastLooker = (progress.lastLooker + 1) % lookers.length
      look(lookers[progress.lastLooker], targets)
    }
    hearNoises(lookers)
  }

  function hide(target: number): void {
    for (let eid = senses.seen.indexOf(target); eid >= 0; eid = senses.seen.indexOf(target, eid)) loseSight(eid)
  }

  return { perceive, hide }
}
