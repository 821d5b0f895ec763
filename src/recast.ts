export { buildNavMesh, type LevelGeometry, type NavMeshOptions } from './navigation/build-nav-mesh.ts'
export type { FloorPlan, Shape } from './navigation/floor-plan.ts'
export type { Link } from './navigation/links.ts'
export { loadNavMesh } from './navigation/load-nav-mesh.ts'
export type { NavMesh } from './navigation/nav-mesh.ts'
export type { Obstacle } from './navigation/obstacle.ts'
export { addNavigator, getLink, getPath, getTravelState, steer, walkTo } from '../components/navigation/navigators.ts'
export { createNavigation, type Navigation, type NavigationWorld } from '../components/navigation/store.ts'
export {
  addSenses,
  createPerception,
  makeNoise,
  type Perception,
  type PerceptionWorld,
} from '../components/perception.ts'
export { createNavigationSystem } from '../systems/navigation.ts'
export { createPerceptionSystem } from '../systems/perception.ts'
export { navigationLeaves, perceptionLeaves } from './leaves/index.ts'
