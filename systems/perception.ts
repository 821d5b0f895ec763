import { observeOwn } from '../components/bitecs/observers.ts'
import { membersOf } from '../components/members.ts'
import { catchUpWithMesh } from '../components/navigation/mesh-changes.ts'
import { locate } from '../components/navigation/placement.ts'
import { navigationOf } from '../components/navigation/store.ts'
import { Lead, NOBODY, perceptionOf, type PerceptionWorld } from '../components/perception/store.ts'
import { checkOptions } from '../src/engine/format/options.ts'
import { quote } from '../src/engine/format/wording.ts'
import { Direction } from '../src/engine/portable-math.ts'
import { checkDt } from '../src/engine/runtime/environment.ts'
import { NO_POLYGON, Spot } from '../src/navigation/spot.ts'

export interface PerceptionSystemOptions {
  /** Seconds between one entity's looks, which are spread evenly over the frames. 0.1 by default. */
  interval?: number
}

/** Works out who sees whom and who hears what. Run it before the behaviour system. */
export function createPerceptionSystem<World extends PerceptionWorld>(
  world: World,
  options: PerceptionSystemOptions = {},
): (world: World, dt: number) => void {
  checkOptions('createPerceptionSystem', options, ['interval'])
  const { interval = 0.1 } = options
  if (typeof interval !== 'number' || !(interval >= 0))
    throw new RangeError(`"interval" must be a number of seconds, 0 or more, not ${quote(interval)}.`)
  const senses = perceptionOf(world)
  const navigation = navigationOf(world)
  const { navMesh, position, heading } = navigation
  const { progress } = senses
  const [sensing, visible, navigators] = [senses, senses.Visible, navigation].map((component) =>
    membersOf(world, component),
  )
  const noisePlace = new Spot()
  const self = new Spot()
  const facing = new Direction()
  const targetPlaces: Spot[] = []

  function loseSight(eid: number): void {
    senses.seen[eid] = NOBODY
    senses.lead[eid] = Lead.LostSight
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
    if (navigators.flags[eid]) locate(navigation, eid, self)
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
        senses.leadPlace.store(eid, place)
      }
    }
    senses.noises.length = 0
  }

  observeOwn(world, 'remove', senses, (eid) => (senses.hasSenses[eid] = 0))
  // At once, because the next entity to be made may get the same id.
  observeOwn(world, 'remove', senses.Visible, (target) => {
    for (let eid = senses.seen.indexOf(target); eid >= 0; eid = senses.seen.indexOf(target, eid)) loseSight(eid)
  })

  return (_world, dt) => {
    checkDt(dt)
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
}
