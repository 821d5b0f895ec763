import { hordetree } from 'hordetree/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  base: './',
  plugins: [hordetree({ nodes: 'game/nodes.ts', trees: 'trees' })],
})
