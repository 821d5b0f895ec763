import { addComponent, addEntity, removeEntity } from 'bitecs'
import { addBehavior, type Tree, type Vec3 } from 'hordetree'
import { addNavigator, addSenses } from 'hordetree/navigation'
import type { Arena } from './arena.ts'
import type { Random } from './random.ts'
import { ACTIVITIES, giveHealth, KINDS, setPosition, type GameWorld, type Kind } from './world.ts'

export const TRAITS: Record<Kind, { health: number; radius: number; sightRange: number; fieldOfView: number }> = {
  grunt: { health: 100, radius: 0.45, sightRange: 13, fieldOfView: 130 },
  archer: { health: 70, radius: 0.45, sightRange: 18, fieldOfView: 150 },
  soldier: { health: 150, radius: 0.5, sightRange: 13, fieldOfView: 130 },
  boss: { health: 900, radius: 1.3, sightRange: 20, fieldOfView: 360 },
}

const PATROL_RANGE = 12
const SQUAD_SIZE = 5
const ENEMIES_FOR_EACH = { boss: 500, squad: 60, archer: 16 }

interface SpawnOptions {
  kind?: Kind
  home?: Vec3
  /** Three posts to patrol. */
  route?: readonly Vec3[]
  group?: number
}

/** Puts enemies into the arena. */
export class Horde {
  /** By id, how many enemies have had it. That tells one from the next, also across a rewind. */
  readonly lives: Uint16Array
  /** By group. Group 0 is everyone who is in no squad. */
  private readonly squadRoutes: (readonly Vec3[] | undefined)[] = [undefined]

  constructor(
    private readonly world: GameWorld,
    private readonly trees: Record<Kind, Tree<GameWorld>>,
    private readonly arena: Arena,
    private readonly random: Random,
  ) {
    this.lives = new Uint16Array(world.Enemy.kind.length)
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

  /** Mostly grunts, with the other kinds in proportion. The first boss is near enough to be met soon. */
  populate(enemies: number): void {
    const bosses = enemies < ENEMIES_FOR_EACH.squad ? 0 : Math.ceil(enemies / ENEMIES_FOR_EACH.boss)
    const squads = Math.floor(enemies / ENEMIES_FOR_EACH.squad)
    const archers = Math.floor(enemies / ENEMIES_FOR_EACH.archer)
    for (let boss = 0; boss < bosses; boss++)
      this.spawn({ kind: 'boss', home: boss === 0 ? this.randomPoint(this.arena.start, 25) : undefined })
    for (let squad = 0; squad < squads; squad++) {
      const group = this.squadRoutes.push(this.routeNear(this.randomPoint())) - 1
      for (let member = 0; member < SQUAD_SIZE; member++) this.spawn({ kind: 'soldier', group })
    }
    for (let archer = 0; archer < archers; archer++) this.spawn({ kind: 'archer' })
    for (let count = bosses + squads * SQUAD_SIZE + archers; count < enemies; count++) this.spawn()
  }

  /** Removes an enemy, and brings in another of its kind and squad. */
  replace(eid: number): void {
    const { kind, group } = this.world.Enemy
    removeEntity(this.world, eid)
    this.spawn({ kind: KINDS[kind[eid]], group: group[eid] })
  }

  spawn(options: SpawnOptions = {}): number {
    const { kind = 'grunt', group = 0 } = options
    const { world } = this
    const squadRoute = this.squadRoutes[group]
    const home = options.home ?? (squadRoute ? this.randomPoint(squadRoute[0], 2) : this.randomPoint())
    const [post1, post2, post3] = options.route ?? squadRoute ?? this.routeNear(home)
    const { health, radius, sightRange, fieldOfView } = TRAITS[kind]
    const eid = addEntity(world, world.Health)
    this.lives[eid]++
    // The kind comes first, so that observers of new enemies can read it.
    world.Enemy.kind[eid] = KINDS.indexOf(kind)
    addComponent(world, eid, world.Enemy)
    world.Enemy.group[eid] = group
    world.Enemy.activity[eid] = ACTIVITIES.indexOf('patrol')
    setPosition(world, eid, home)
    giveHealth(world, eid, health)
    addNavigator(world, eid, { radius, pushable: kind !== 'boss' })
    addSenses(world, eid, { sightRange, fieldOfView })
    addBehavior(world, eid, this.trees[kind], { group, values: { post1, post2, post3 } })
    return eid
  }

  /** Three posts to patrol. */
  routeNear(home: Vec3): Vec3[] {
    return Array.from({ length: 3 }, () => this.randomPoint(home, PATROL_RANGE))
  }
}
