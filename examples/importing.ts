import { formatProblem } from 'hordetree'
import { importTrees } from 'hordetree/import'

const text = 'root { sequence { action [Walk, 2] wait [500] } }'
const { trees, main, warnings, stubs } = importTrees(text, { fileName: 'guard.mdsl' })

console.log(`${main}: ${trees[0].nodes.map((node) => node.type).join(', ')}`) // guard: sequence, Walk, wait
for (const warning of warnings) console.log(formatProblem(warning))
console.log(stubs)
