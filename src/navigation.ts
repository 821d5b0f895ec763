export { navMeshFromPlan, type FloorPlan } from './navigation/build/floor-plan.ts'
export { navMeshFromBytes } from './navigation/build/from-bytes.ts'
export { navMeshFromGrid } from './navigation/build/from-grid.ts'
export { navMeshFromPolygons, type FinishedNavMeshOptions } from './navigation/build/from-polygons.ts'
export { readObj, type ObjOptions } from './navigation/build/read-obj.ts'
export type { GridLevel } from './navigation/build/grid-level.ts'
export { readLdtk, type LdtkOptions } from './navigation/build/maps/ldtk.ts'
export { readRows, type RowsOptions } from './navigation/build/maps/rows.ts'
export { readTiled, type TiledOptions } from './navigation/build/maps/tiled/read-tiled.ts'
export type { MeshOptions } from './navigation/build/mesh-options.ts'
export type { Shape, Shapes, Zone } from './navigation/build/shapes.ts'
export type { AreaFactors } from './navigation/mesh/areas.ts'
export type { LevelGeometry } from './navigation/build/level-geometry.ts'
export type { Link } from './navigation/mesh/links.ts'
export type { NavMesh, NavMeshPicture } from './navigation/mesh/nav-mesh.ts'
export type { Obstacle } from './navigation/mesh/obstacle.ts'
export type { Point, Positions, UpAxis } from './navigation/base/spot.ts'

export type { NavigatorOptions } from './navigation/crowd/bodies.ts'
export { createNavigation, stopThreads, type NavigationOptions } from '../components/navigation/create.ts'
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
  type WalkOptions,
} from '../components/navigation/navigators.ts'
export { addBuilding, getBlocker, removeBuilding, type BuildingOptions } from '../components/navigation/buildings.ts'
export type { FormationOptions } from './navigation/crowd/together/slots.ts'
export {
  addFormation,
  formationOf,
  getLeader,
  getMembers,
  joinFormation,
  leaveFormation,
  removeFormation,
  setFormation,
} from '../components/navigation/formations.ts'
export { getPatrolRoute, setPatrolRoute } from '../components/navigation/routes.ts'
export type { Navigation, NavigationWorld } from '../components/navigation/component.ts'
export { createNavigationSystem, type NavigationSystemOptions } from '../systems/navigation.ts'

export { createPerception, type PerceptionOptions } from '../components/perception/create.ts'
export { addSenses, type SensesOptions } from '../components/perception/senses.ts'
export { makeNoise, type NoiseOptions } from '../components/perception/noises.ts'
export { getRelation, getTeam, setRelation, setTeam } from '../components/perception/teams.ts'
export { getLead, getMemories, getTarget, hasLineOfSight, type Memory } from '../components/perception/knowledge.ts'
export { findNearby, findNearest, type NearbyOptions } from '../components/perception/nearby.ts'
export type { LineOfSight } from './navigation/senses/store.ts'
export type { Relation } from './navigation/senses/teams.ts'
export type { Perception, PerceptionWorld } from '../components/perception/component.ts'
export { createPerceptionSystem, type PerceptionSystemOptions } from '../systems/perception.ts'

export { navigationLeaves, perceptionLeaves } from './leaves/index.ts'
