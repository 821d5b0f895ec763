import { messageOf } from '../../src/engine/base/index.ts'
import {
  type Arrival,
  type EntityMap,
  type Gaps,
  type KeptState,
  type PartState,
  SaveError,
} from '../../src/engine/state/index.ts'
import { findAll } from '../../src/navigation/crowd/names.ts'
import { replan } from '../../src/navigation/crowd/orders.ts'
import { NOBODY } from '../../src/navigation/kernel/rows.ts'
import { Travel } from '../../src/navigation/kernel/travel.ts'
import { forgetPlace, type NavigationStore } from '../../src/navigation/crowd/store.ts'
import { StorePart } from '../store-part.ts'
import { followBuildings } from './buildings.ts'
import { retargetCompany, TRAILS, withCompany } from './company.ts'
import { checkExtra, extraOf, type Extra } from './extra.ts'
import { fromVersion1 } from './version-1.ts'

const NONE: readonly never[] = []

/** All of navigation's state, with the mesh's obstacles, links and changed tiles. The game saves positions itself. */
export class NavigationPart extends StorePart {
  constructor(
    world: object,
    name: string,
    private readonly navigation: NavigationStore,
  ) {
    const { counters, savedColumns, pathFinder, buildings, trails, lastIds } = navigation
    super(world, name, navigation, {
      each: Object.fromEntries(Object.entries(navigation).filter(([, column]) => savedColumns.has(column))),
      ofAnybody: ['heading'],
      all: { counters, paths: pathFinder.ledger, trails: trails.saved, lastIds },
      tags: { buildings: buildings.tag },
    })
    followBuildings(world, navigation)
  }

  override gather(): PartState {
    this.state.extra = extraOf(this.navigation)
    return super.gather()
  }

  outline(): number {
    return this.navigation.navMesh.layout.revision
  }

  override adapt(saved: PartState, gaps: Gaps): PartState {
    const converted = saved.names.includes('each.polygonName') ? saved : fromVersion1(saved, this.navigation)
    return super.adapt(withCompany(converted, this.gather()), gaps)
  }

  override check(state: KeptState, arrival: Arrival): void {
    try {
      checkExtra(state.extra as Extra | undefined, this.navigation.navMesh.ground)
    } catch (error) {
      throw new SaveError(`What was saved for "navigation" does not fit it. ${messageOf(error)}`)
    }
    super.check(state, arrival)
  }

  override apply(state: KeptState, entityMap: EntityMap | undefined): boolean {
    const { navigation } = this
    const { navMesh, pathFinder, tariffs, buildings } = navigation
    const saved = state.extra as Extra
    navMesh.restore(saved)
    navigation.revision = navMesh.layout.revision
    navigation.restoredChanges = saved.unseen
    navigation.bodyChanges++
    navigation.wasRestored = true
    // Clear the formations before navigators are dropped, which would make the other members close ranks.
    navigation.formations.restore(NONE)
    navigation.trails.resize(state.arrays[state.names.indexOf(TRAILS)].length)
    const hasChanged = super.apply(state, entityMap)
    pathFinder.chart.state = saved.chart
    tariffs.restore(saved.tariffs ?? NONE)
    buildings.restore(saved.buildings ?? NONE)
    navigation.formations.restore(saved.formations ?? NONE)
    navigation.routes.restore(saved.routes ?? NONE)
    navigation.trails.reindex(entityMap)
    if (entityMap) retargetCompany(navigation, entityMap)
    if (entityMap) this.retarget(entityMap)
    if (saved.ground !== navMesh.ground.fingerprint) this.loseTrack()
    findAll(navigation)
    return hasChanged
  }

  private retarget(entityMap: EntityMap): void {
    const { quarry, blocker, neighbours, buildings } = this.navigation
    for (const ids of [quarry, blocker, neighbours])
      for (let at = 0; at < ids.length; at++) ids[at] = entityMap.get(ids[at]) ?? NOBODY
    buildings.restore(buildings.state.flatMap(([old, id]) => (entityMap.has(old) ? [[entityMap.get(old)!, id]] : [])))
  }

  /** The level has been changed since the save, so its polygons and paths mean nothing. */
  private loseTrack(): void {
    const { navigation } = this
    navigation.pathFinder.forget()
    for (let eid = 0; eid < navigation.capacity; eid++) {
      forgetPlace(navigation, eid)
      navigation.paths.clear(eid)
      if (navigation.travel[eid] >= Travel.Unplanned) replan(navigation, eid)
    }
  }
}
