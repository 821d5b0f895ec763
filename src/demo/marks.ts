import { getPath } from 'hordetree/navigation'
import { Graphics } from 'pixi.js'
import { FRAME_SECONDS, type Game } from '../game/game.ts'
import { TRAITS } from '../game/horde.ts'
import { PLAYER } from '../game/player.ts'
import { ACTIVITIES, KINDS, positionOf, type Happening } from '../game/world.ts'
import { ACTIVITY_COLOURS, COLOURS } from './palette.ts'

const RIPPLES: Record<Happening['kind'], { colour: number; seconds: number; fill: number }> = {
  swing: { colour: COLOURS.player, seconds: 0.3, fill: 0.3 },
  shout: { colour: ACTIVITY_COLOURS.investigate, seconds: 1.1, fill: 0.08 },
  roar: { colour: ACTIVITY_COLOURS.attack, seconds: 1.1, fill: 0.05 },
  slam: { colour: ACTIVITY_COLOURS.attack, seconds: 0.5, fill: 0.5 },
  arrow: { colour: COLOURS.arrow, seconds: 0.3, fill: 0 },
  death: { colour: ACTIVITY_COLOURS.attack, seconds: 0.6, fill: 0.4 },
}

/** What is drawn anew on each frame over the horde: the player, ripples, and the inspected enemy's sight and path. */
export class Marks {
  readonly graphics = new Graphics()
  private ripples: (Happening & { frame: number })[] = []

  constructor(private readonly game: Game) {}

  addRipple(happening: Happening): void {
    this.ripples.push({ ...happening, frame: this.game.frames })
  }

  clearRipples(): void {
    this.ripples = []
  }

  /** Drawn in pixels and scaled back, because Pixi picks a curve's smoothness by its size in local units. */
  draw(scale: number, inspected: number | undefined): void {
    this.graphics.clear().scale.set(1 / scale)
    this.drawRipples(scale)
    if (inspected !== undefined) this.drawInspected(inspected, scale)
    if (this.game.player.eid !== undefined) this.drawPlayer(this.game.player.eid, scale)
  }

  private drawRipples(scale: number): void {
    const ageOf = ({ kind, frame }: (typeof this.ripples)[number]): number =>
      ((this.game.frames - frame) * FRAME_SECONDS) / RIPPLES[kind].seconds
    this.ripples = this.ripples.filter((ripple) => ageOf(ripple) < 1)
    for (const ripple of this.ripples) {
      const { colour: color, fill } = RIPPLES[ripple.kind]
      const left = 1 - ageOf(ripple)
      if (ripple.kind === 'arrow') {
        const { at, to } = ripple
        this.graphics
          .moveTo((to.x + (at.x - to.x) * left) * scale, (to.z + (at.z - to.z) * left) * scale)
          .lineTo(to.x * scale, to.z * scale)
          .stroke({ color, alpha: left, width: 1.5 })
        continue
      }
      this.graphics
        .circle(ripple.at.x * scale, ripple.at.z * scale, ripple.radius * (1 - left ** 3) * scale)
        .fill({ color, alpha: fill * left })
        .stroke({ color, alpha: left, width: 2 })
    }
  }

  private drawInspected(eid: number, scale: number): void {
    const { world } = this.game
    const { graphics } = this
    const color = ACTIVITY_COLOURS[ACTIVITIES[world.Enemy.activity[eid]]]
    const [[x, y], ...path] = [positionOf(world, eid), ...getPath(world, eid)].map((point) => [
      point.x * scale,
      point.z * scale,
    ])
    const heading = world.navigation.heading[eid]
    const traits = TRAITS[KINDS[world.Enemy.kind[eid]]]
    const halfView = (traits.fieldOfView * Math.PI) / 360
    graphics
      .moveTo(x, y)
      .arc(x, y, traits.sightRange * scale, heading - halfView, heading + halfView)
      .closePath()
      .fill({ color, alpha: 0.1 })
    if (path.length > 0) {
      graphics
        .poly([x, y, ...path.flat()], false)
        .stroke({ color: COLOURS.player, alpha: 0.85, width: 2, join: 'round' })
    }
    for (const [cornerX, cornerY] of path) graphics.circle(cornerX, cornerY, 3.5).fill(COLOURS.player)
    graphics.circle(x, y, Math.max(7, 2.2 * traits.radius * scale)).stroke({ color: COLOURS.player, width: 2 })
  }

  private drawPlayer(eid: number, scale: number): void {
    const { world } = this.game
    const { graphics } = this
    const [x, y] = [world.Position.x[eid] * scale, world.Position.z[eid] * scale]
    const radius = Math.max(4, PLAYER.radius * scale)
    const share = world.Health.current[eid] / world.Health.max[eid]
    for (const halo of [4, 3, 2]) graphics.circle(x, y, radius * halo).fill({ color: COLOURS.player, alpha: 0.05 })
    graphics.circle(x, y, radius).fill(COLOURS.player)
    graphics
      .moveTo(x, y - radius - 4)
      .arc(x, y, radius + 4, -Math.PI / 2, share * 2 * Math.PI - Math.PI / 2)
      .stroke({ color: share < 0.3 ? ACTIVITY_COLOURS.attack : COLOURS.player, width: 2 })
  }
}
