import { defineConfig } from 'vitest/config'
import full from './vite.config.ts'

/** The tests that run on the source alone: no build and no browser, and not the long property tests, large crowds, large levels or whole games. */
export default defineConfig({
  resolve: full.resolve,
  test: {
    ...full.test,
    include: [
      'test/{engine,debug,importers,game}/**/*.test.ts',
      'test/editor/{model-*,text*,keys,extract,framing}.test.ts',
      'test/project/{layers,docs}.test.ts',
    ],
    exclude: [
      'test/game/{demo,sim,mobs,crowds,exact-meshes,tile-changes,triangles,saves,recording,sleep,pinned-hash,kernel*}.test.ts',
      'test/**/*{properties,differential,mayhem}.test.ts',
      'test/debug/events.test.ts',
    ],
    isolate: false,
    maxWorkers: '100%',
  },
})
