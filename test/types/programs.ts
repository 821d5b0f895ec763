import { action, addBehavior, linkTree, SUCCESS, type Program } from 'hordetree'
import program from '../../trees/enemy.tree.json?program'

const typed: Program = program
const tree = linkTree(typed, { nodes: { score: action({ tick: (_world: { score: number }) => SUCCESS }) } })

addBehavior({ score: 0 }, 1, tree)
// @ts-expect-error -- the world lacks what the nodes need
addBehavior({}, 1, tree)
// @ts-expect-error -- a program is no tree
addBehavior({ score: 0 }, 1, program)
