import type { EntityMap, PartState } from '../../src/engine/snapshot/parts.ts'
import type { MeshState } from '../../src/navigation/mesh.ts'
import { NO_POLYGON } from '../../src/navigation/spot.ts'
import { StorePart } from '../store-part.ts'
import { catchUpWithMesh } from './mesh-changes.ts'
import { replan } from './orders.ts'
import { forgetPlace, Travel, type NavigationStore } from './store.ts'

/** Saves store the arrays by these names. */
const PER_ENTITY = [
  'velocity',
  'heading',
  'radius',
  'isPushable',
  'isVelocityOnly',
  'quirk',
  'placed',
  'polygon',
  'room',
  'travel',
  'order',
  'goal',
  'speed',
  'stopDistance',
  'plannedGoal',
  'destination',
  'destinationPolygon',
  'paths',
  'aimU',
  'aimV',
  'bearing',
  'directionU',
  'directionV',
  'coast',
  'isDoubtful',
  'crossing',
  'takeOff',
  'landing',
  'patience',
  'crossingSpeed',
] as const

/** All of navigation's state, with the mesh's obstacles and links. Positions are the game's. */
export class NavigationPart extends StorePart {
  constructor(
    world: object,
    private readonly navigation: NavigationStore,
  ) {
    const { counters, usualRadius, pathFinder } = navigation
    super(world, 'navigation', navigation, {
      each: Object.fromEntries(PER_ENTITY.map((name) => [name, navigation[name]])),
      all: { counters, usualRadius, paths: pathFinder.ledger },
    })
  }

  override gather(): PartState {
    catchUpWithMesh(this.navigation)
    this.state.extra = this.navigation.navMesh.state
    return super.gather()
  }

  override apply(state: PartState, entityMap: EntityMap | undefined): boolean {
    const { navigation } = this
    const { navMesh, pathFinder } = navigation
    const saved = state.extra as MeshState
    navMesh.restore(saved)
    if (navigation.revision !== navMesh.revision) pathFinder.forget()
    navigation.revision = navMesh.revision
    const hasChanged = super.apply(state, entityMap)
    if (saved.ground !== navMesh.ground.fingerprint) this.loseTrack()
    return hasChanged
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
