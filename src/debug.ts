export { attachDebugger, type DebuggerOptions } from './debug/attach.ts'
export type { Debugger } from './debug/debugger.ts'
export { renderTree, type RenderOptions } from './debug/render-tree.ts'
export type * from './debug/reports.ts'
