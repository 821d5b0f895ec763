export * from './engine/index.ts'
export { createBehaviorSystem } from '../systems/behavior.ts'
