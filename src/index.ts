export * from './engine/index.ts'
export { createBehaviorSystem } from '../systems/behavior.ts'
export { entityState } from '../components/entity-state.ts'
