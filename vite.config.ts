import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { hordetree } from './src/vite.ts'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: here('src/demo'),
  base: './',
  plugins: [hordetree({ nodes: here('src/game/nodes.ts'), trees: here('trees') })],
  resolve: {
    // The demo and the tests import the package by name, as a game does, but get its source.
    alias: [
      { find: /^hordetree$/, replacement: here('src/index.ts') },
      { find: /^hordetree\/(\w+)$/, replacement: here('src/$1.ts') },
    ],
  },
  build: { outDir: here('site'), emptyOutDir: true, chunkSizeWarningLimit: 1500 },
  test: { root: here('.'), include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000 },
})
