import { hordetree } from 'hordetree/vite'

export default { plugins: [hordetree({ nodes: 'nodes.js' })] }
