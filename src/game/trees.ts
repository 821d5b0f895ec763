import { compileTree, type Document, type Tree } from 'hordetree'
import archer from '../../trees/archer.tree.json' with { type: 'json' }
import boss from '../../trees/boss.tree.json' with { type: 'json' }
import enemy from '../../trees/enemy.tree.json' with { type: 'json' }
import melee from '../../trees/melee.tree.json' with { type: 'json' }
import roam from '../../trees/roam.tree.json' with { type: 'json' }
import squad from '../../trees/squad.tree.json' with { type: 'json' }
import { nodes } from './nodes.ts'
import type { GameWorld, Kind } from './world.ts'

export const documents: readonly Document[] = [enemy, archer, squad, boss, melee, roam]

export function compileTrees(backend?: Tree['backend']): Record<Kind, Tree<GameWorld>> {
  const compile = (document: Document): Tree<GameWorld> =>
    compileTree(document, { nodes, backend, subtrees: [melee, roam] })
  return { grunt: compile(enemy), archer: compile(archer), soldier: compile(squad), boss: compile(boss) }
}
