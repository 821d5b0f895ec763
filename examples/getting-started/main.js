import { readFileSync } from 'node:fs'
import { addBehavior, compileTree, createBehaviorSystem, getActivePath, parseTree } from 'hordetree'
import { movementSystem, Position, spawn, world } from './game.js'
import { nodes } from './nodes.js'

const fileName = 'wolf.tree.json'
const tree = compileTree(parseTree(readFileSync(fileName, 'utf8'), { fileName }), { nodes })
const behaviorSystem = createBehaviorSystem(world)

const player = spawn(7, 0)
const wolf = spawn(0, 0)
addBehavior(world, wolf, tree, { values: { prey: player } })

for (let frame = 1; frame <= 240; frame++) {
  if (frame === 200) Position.x[player] = 20 // The player gets away.
  behaviorSystem(world, 1 / 60)
  movementSystem(world, 1 / 60)
  if (frame % 60 !== 0) continue
  const path = getActivePath(world, wolf).map((node) => node.id)
  console.log(`x = ${Position.x[wolf].toFixed(1)}: ${path.join(' > ')}`)
}
