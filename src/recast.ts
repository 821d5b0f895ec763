export { buildNavMesh, type NavMeshOptions } from './navigation/build/build-nav-mesh.ts'
export type { FloorPlan, Shape } from './navigation/build/floor-plan.ts'
export { navMeshFromPolygons, type FinishedNavMeshOptions } from './navigation/build/from-polygons.ts'
export type { LevelGeometry } from './navigation/build/level-geometry.ts'
export { readObj, type ObjOptions } from './navigation/build/read-obj.ts'
export type { Link } from './navigation/mesh/links.ts'
export { loadNavMesh, type BakedNavMeshOptions } from './navigation/build/recast/load-nav-mesh.ts'
export type { NavMesh } from './navigation/mesh/nav-mesh.ts'
export type { Obstacle } from './navigation/mesh/obstacle.ts'
export type { Positions, UpAxis } from './navigation/base/spot.ts'

export type { NavigatorOptions } from './navigation/crowd/bodies.ts'
export { createNavigation, type NavigationOptions } from '../components/navigation/create.ts'
export {
  addNavigator,
  getLink,
  getPath,
  getTravelState,
  pushNavigator,
  setNavigator,
  steer,
  walkTo,
  type TravelState,
} from '../components/navigation/navigators.ts'
export type { Navigation, NavigationWorld } from '../components/navigation/component.ts'
export { createNavigationSystem, type NavigationSystemOptions } from '../systems/navigation.ts'

export { createPerception } from '../components/perception/create.ts'
export { addSenses, makeNoise, type SensesOptions } from '../components/perception/senses.ts'
export type { Perception, PerceptionWorld } from '../components/perception/component.ts'
export { createPerceptionSystem, type PerceptionSystemOptions } from '../systems/perception.ts'

export { navigationLeaves, perceptionLeaves } from './leaves/index.ts'
