export * from './navigation.ts'
export { buildNavMesh, type NavMeshOptions } from './navigation/build/build-nav-mesh.ts'
export { loadNavMesh, type BakedNavMeshOptions } from './navigation/build/recast/load-nav-mesh.ts'
