export * from './engine/index.ts'
export { createBehaviorSystem, forgetEntity } from './engine/runtime/agents.ts'
