import { cpSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { ISOLATION_HEADERS } from './src/cli/isolation-headers.ts'
import { hordetree } from './src/vite.ts'
// The demo and the tests run the source, which needs the kernel's bytes.
import './tools/build-kernel.ts'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: here('src/demo'),
  base: './',
  plugins: [
    // The demo has a panel of its own for the editor.
    hordetree({ nodes: here('src/game/nodes.ts'), trees: here('trees'), editorButton: false }),
    {
      name: 'editor-page',
      writeBundle: ({ dir }) => cpSync(here('dist/editor'), `${dir}/editor`, { recursive: true }),
    },
  ],
  resolve: {
    // The demo and the tests import the package by name, as a game does, but get its source.
    alias: [
      { find: /^hordetree$/, replacement: here('src/index.ts') },
      { find: /^hordetree\/(\w+)$/, replacement: here('src/$1.ts') },
    ],
  },
  // The preview takes these too.
  server: { headers: ISOLATION_HEADERS },
  build: { outDir: here('site'), emptyOutDir: true, license: { fileName: 'licenses.md' }, chunkSizeWarningLimit: 1500 },
  test: {
    root: here('.'),
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/through-json.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
})
