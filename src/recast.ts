export { buildNavMesh, type LevelGeometry, type NavMeshOptions } from './navigation/build-nav-mesh.ts'
export type { NavMesh } from './navigation/nav-mesh.ts'
export {
  addNavigator,
  createNavigation,
  getPath,
  steer,
  walkTo,
  type Navigation,
  type NavigationWorld,
} from '../components/navigation.ts'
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
