// oxlint-disable-next-line triple-slash-reference -- an import would not bring in a declaration of modules
/// <reference path="./program-imports.ts" preserve="true" />
export * from './engine/index.ts'
export { createBehaviorSystem, forgetEntity } from './engine/runtime/index.ts'
