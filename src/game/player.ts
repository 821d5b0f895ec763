import { addEntity, query, removeEntity } from 'bitecs'
import { portableMath, sendEvent, type SharedKey, type Vec3 } from 'hordetree'
import { addNavigator, makeNoise, steer, walkTo } from 'hordetree/navigation'
import { distanceBetween, giveHealth, positionOf, setPosition, type GameWorld } from './world.ts'

export const PLAYER = {
  health: 300,
  /** Health a second. */
  healing: 8,
  radius: 0.6,
  speed: 7,
  respawnSeconds: 2,
  swing: { radius: 3.5, damage: 38, seconds: 0.5, noise: 8 },
  shout: { radius: 35, seconds: 1 },
}

/** The player's entity, and what the keyboard or a script can make it do. Orders to a dead player are ignored. */
export class Player {
  /** Numbers alone, so that a save can include it. bitECS never gives out the id 0. */
  readonly state = { eid: 0, deaths: 0, now: 0, readyAt: { swing: 0, shout: 0, respawn: 0 } }

  constructor(
    private readonly world: GameWorld,
    private readonly keys: { entity: SharedKey<number | undefined>; place: SharedKey<Vec3> },
    private readonly respawnPoint: () => Vec3,
  ) {}

  get eid(): number | undefined {
    return this.state.eid || undefined
  }

  get deaths(): number {
    return this.state.deaths
  }

  spawn(at: Vec3): void {
    const { world } = this
    const eid = (this.state.eid = addEntity(world, world.Health, world.perception.Visible))
    setPosition(world, eid, at)
    giveHealth(world, eid, PLAYER.health)
    addNavigator(world, eid, { radius: PLAYER.radius, pushable: false })
    this.keys.entity.set(eid)
  }

  die(): void {
    removeEntity(this.world, this.eid!)
    this.state.eid = 0
    this.state.deaths++
    this.state.readyAt.respawn = this.state.now + PLAYER.respawnSeconds
  }

  update(dt: number): void {
    const { current, max } = this.world.Health
    this.state.now += dt
    if (this.eid === undefined && this.state.now >= this.state.readyAt.respawn) this.spawn(this.respawnPoint())
    if (this.eid === undefined) return
    current[this.eid] = Math.min(max[this.eid], current[this.eid] + PLAYER.healing * dt)
    this.keys.place.set(positionOf(this.world, this.eid))
  }

  /** Runs in a direction on the ground, or stands still if it is zero. */
  run(x: number, z: number): void {
    const scale = PLAYER.speed / (portableMath.hypot(x, z) || 1)
    if (this.eid !== undefined) steer(this.world, this.eid, { x: x * scale, y: 0, z: z * scale })
  }

  walkTo(goal: Vec3, speed = PLAYER.speed): void {
    if (this.eid !== undefined) walkTo(this.world, this.eid, goal, speed)
  }

  /** Hurts all the enemies around. */
  swing(): void {
    const { world, eid } = this
    const { radius, damage, noise } = PLAYER.swing
    if (eid === undefined || !this.begin('swing', eid, noise)) return
    for (const enemy of query(world, [world.Enemy])) {
      if (distanceBetween(world, eid, enemy) > radius) continue
      world.Health.incoming[enemy] += damage
      sendEvent(world, enemy, 'struck')
    }
  }

  shout(): void {
    if (this.eid !== undefined) this.begin('shout', this.eid, PLAYER.shout.radius)
  }

  /** Makes the noise of a swing or a shout. False if the last one was too recent. */
  private begin(kind: 'swing' | 'shout', eid: number, noise: number): boolean {
    if (this.state.now < this.state.readyAt[kind]) return false
    this.state.readyAt[kind] = this.state.now + PLAYER[kind].seconds
    const at = positionOf(this.world, eid)
    makeNoise(this.world, at, noise)
    this.world.announce({ kind, at, radius: PLAYER[kind].radius })
    return true
  }
}
