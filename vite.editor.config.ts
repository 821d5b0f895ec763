import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** The editor's page, which ships prebuilt with its libraries and their licences. */
export default defineConfig({
  root: here('src/editor'),
  base: './',
  logLevel: 'warn',
  build: {
    outDir: here('dist/editor'),
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    chunkSizeWarningLimit: 1500,
    // React's libraries carry directives for server rendering, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
})
