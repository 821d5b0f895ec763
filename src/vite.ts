export type { HordetreeOptions } from './vite-plugin/options.ts'
export { hordetree } from './vite-plugin/plugin.ts'
