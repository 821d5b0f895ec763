export { buildNavMesh, type NavMeshOptions } from './navigation/build-nav-mesh.ts'
export type { FloorPlan, Shape } from './navigation/floor-plan.ts'
export type { LevelGeometry } from './navigation/level-geometry.ts'
export type { Link } from './navigation/links.ts'
export { loadNavMesh, type BakedNavMeshOptions } from './navigation/load-nav-mesh.ts'
export type { NavMesh } from './navigation/nav-mesh.ts'
export type { Obstacle } from './navigation/obstacle.ts'
export type { Positions, UpAxis } from './navigation/spot.ts'

export { createNavigation, type NavigationOptions } from '../components/navigation/create.ts'
export {
  addNavigator,
  getLink,
  getPath,
  getTravelState,
  steer,
  walkTo,
  type NavigatorOptions,
  type TravelState,
} from '../components/navigation/navigators.ts'
export type { Navigation, NavigationWorld } from '../components/navigation/store.ts'
export { createNavigationSystem, type NavigationSystemOptions } from '../systems/navigation.ts'

export { createPerception } from '../components/perception/create.ts'
export { addSenses, makeNoise, type SensesOptions } from '../components/perception/senses.ts'
export type { Perception, PerceptionWorld } from '../components/perception/store.ts'
export { createPerceptionSystem, type PerceptionSystemOptions } from '../systems/perception.ts'

export { navigationLeaves, perceptionLeaves } from './leaves/index.ts'
