import { addEntity } from 'bitecs'
import { addBehavior, agentKey, type AgentKey, type Tree, type Vec3 } from 'hordetree'
import { addNavigator, addSenses } from 'hordetree/recast'
import type { Arena } from './arena.ts'
import type { Random } from './random.ts'
import { ACTIVITIES, giveHealth, setPosition, type GameWorld } from './world.ts'

export const ENEMY = { health: 100, radius: 0.45, sightRange: 13, fieldOfView: 130 }

const PATROL_RANGE = 12

/** Puts enemies into the arena. */
export class Horde {
  private readonly posts: AgentKey<Vec3>[]

  constructor(
    private readonly world: GameWorld,
    private readonly tree: Tree<GameWorld>,
    private readonly arena: Arena,
    private readonly random: Random,
  ) {
    this.posts = ['post1', 'post2', 'post3'].map((name) => agentKey(world, tree, name, 'vec3'))
  }

  /** A reachable point in the square of that half-width around `centre`; by default, anywhere. */
  randomPoint(
    centre: Vec3 = { x: this.arena.size / 2, y: 0, z: this.arena.size / 2 },
    range = this.arena.size / 2,
  ): Vec3 {
    for (;;) {
      const point = {
        x: centre.x + (this.random() * 2 - 1) * range,
        y: 0,
        z: centre.z + (this.random() * 2 - 1) * range,
      }
      const onMesh = this.world.navigation.navMesh.nearestPoint(point, 0.1, this.arena.start)
      if (onMesh) return onMesh
    }
  }

  spawn(home = this.randomPoint(), route = this.posts.map(() => this.randomPoint(home, PATROL_RANGE))): number {
    const { world } = this
    const eid = addEntity(world, world.Enemy, world.Health)
    setPosition(world, eid, home)
    giveHealth(world, eid, ENEMY.health)
    world.Enemy.activity[eid] = ACTIVITIES.indexOf('patrol')
    addNavigator(world, eid, { radius: ENEMY.radius })
    addSenses(world, eid, { sightRange: ENEMY.sightRange, fieldOfView: ENEMY.fieldOfView })
    addBehavior(world, eid, this.tree)
    for (const [index, post] of this.posts.entries()) post.set(eid, route[index])
    return eid
  }
}
