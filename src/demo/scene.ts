import { createNavigationView, type NavigationView } from 'hordetree/pixi'
import { Container } from 'pixi.js'
import type { Game } from '../game/game.ts'
import { TRAITS } from '../game/horde.ts'
import { KINDS } from '../game/world.ts'
import type { Camera } from './camera.ts'
import { createHordeView, type HordeView } from './horde-view.ts'
import { drawLevel } from './level-view.ts'
import { Marks } from './marks.ts'

/** All that is drawn in the arena, from the floor up. */
export class Scene {
  readonly ground = new Container()
  readonly marks: Marks
  private readonly navigationView: NavigationView
  private readonly hordeView: HordeView

  constructor(private readonly game: Game) {
    this.ground.addChild(drawLevel(game.arena))
    this.navigationView = createNavigationView(game.world, { parent: this.ground })
    this.hordeView = createHordeView(game.world, this.ground)
    this.marks = new Marks(game)
    this.ground.addChild(this.marks.graphics)
  }

  update(camera: Camera, inspected: number | undefined, showsNavMesh: boolean): void {
    camera.applyTo(this.ground)
    this.navigationView.container.visible = showsNavMesh
    this.drawNavigation(inspected)
    this.hordeView.draw(camera.scale)
    this.marks.draw(camera.scale, inspected)
  }

  followJump(): void {
    this.hordeView.matchSprites()
    this.marks.clearRipples()
  }

  /** The mesh as the selected enemy has it, which for a boss keeps further from the walls. */
  private drawNavigation(eid: number | undefined): void {
    this.navigationView.radius = eid === undefined ? 0 : TRAITS[KINDS[this.game.world.Enemy.kind[eid]]].radius
    this.navigationView.update(eid === undefined ? [] : [eid])
  }
}
