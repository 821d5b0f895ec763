import { messageOf } from '../../src/engine/format/wording.ts'
import type { Arrival, EntityMap, Gaps, PartState } from '../../src/engine/snapshot/parts.ts'
import { SaveError } from '../../src/engine/snapshot/save-file.ts'
import { NO_POLYGON } from '../../src/navigation/base/spot.ts'
import { unseenChanges, type Changes } from '../../src/navigation/crowd/mesh-changes.ts'
import { replan } from '../../src/navigation/crowd/orders.ts'
import { forgetPlace, NOBODY, Travel, type NavigationStore } from '../../src/navigation/crowd/store.ts'
import { checkState, type LayoutState } from '../../src/navigation/mesh/layout-state.ts'
import { StorePart } from '../store-part.ts'
import { withBodies } from './version-1.ts'

interface Extra extends LayoutState {
  /** Catching up with these before a save would make a world that is saved differ from one that is not. */
  unseen?: Changes
}

function checkChanges(changes: Changes = 'everywhere'): void {
  if (changes === 'everywhere') return
  if (!Array.isArray(changes) || !changes.every((each) => [each?.u, each?.v, each?.radius].every(Number.isFinite)))
    throw new TypeError('Its list of changes is damaged.')
}

/** All of navigation's state, with the mesh's obstacles and links. Positions are the game's. */
export class NavigationPart extends StorePart {
  constructor(
    world: object,
    name: string,
    private readonly navigation: NavigationStore,
  ) {
    const { counters, savedColumns, pathFinder } = navigation
    super(world, name, navigation, {
      each: Object.fromEntries(Object.entries(navigation).filter(([, column]) => savedColumns.has(column))),
      all: { counters, paths: pathFinder.ledger },
    })
  }

  override gather(): PartState {
    const { state } = this.navigation.navMesh.layout
    const unseen = unseenChanges(this.navigation)
    this.state.extra = unseen ? { ...state, unseen } : state
    return super.gather()
  }

  override adapt(saved: PartState, gaps: Gaps): PartState {
    return super.adapt(saved.names.includes('each.mass') ? saved : withBodies(saved, this.navigation), gaps)
  }

  override check(state: PartState, arrival: Arrival): void {
    const { layout, up } = this.navigation.navMesh
    const saved = state.extra as Extra | undefined
    try {
      if (saved?.obstacles !== layout.state.obstacles) checkState(saved, up)
      checkChanges(saved?.unseen)
    } catch (error) {
      throw new SaveError(`What was saved for "navigation" does not fit it. ${messageOf(error)}`)
    }
    super.check(state, arrival)
  }

  override apply(state: PartState, entityMap: EntityMap | undefined): boolean {
    const { navigation } = this
    const { navMesh, pathFinder } = navigation
    const saved = state.extra as Extra
    if (navMesh.restore(saved) || unseenChanges(navigation)) pathFinder.forget()
    navigation.revision = navMesh.layout.revision
    navigation.restoredChanges = saved.unseen
    navigation.bodyChanges++
    const hasChanged = super.apply(state, entityMap)
    if (entityMap) this.retarget(entityMap)
    if (saved.ground !== navMesh.ground.fingerprint) this.loseTrack()
    return hasChanged
  }

  private retarget(entityMap: EntityMap): void {
    for (const ids of [this.navigation.quarry, this.navigation.blocker, this.navigation.neighbours])
      for (let at = 0; at < ids.length; at++) ids[at] = entityMap.get(ids[at]) ?? NOBODY
  }

  /** The level has been changed since the save, so its polygons' numbers mean nothing. */
  private loseTrack(): void {
    const { navigation } = this
    navigation.pathFinder.forget()
    navigation.polygon.fill(NO_POLYGON)
    for (let eid = 0; eid < navigation.capacity; eid++) {
      forgetPlace(navigation, eid)
      navigation.paths.clear(eid)
      if (navigation.travel[eid] >= Travel.Unplanned) replan(navigation, eid)
    }
  }
}
