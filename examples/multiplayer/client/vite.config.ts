import { defineConfig } from 'vite'

export default defineConfig({
  logLevel: 'warn',
  build: { outDir: '../../../dist/examples/multiplayer/page', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
})
