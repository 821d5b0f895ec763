import type { Vec3 } from 'hordetree'
import type { Container, Rectangle } from 'pixi.js'

const FIRST_SCALE = 10
const LARGEST_SCALE = 60

/** Looks down on the arena. The screen's y is the ground's z. */
export class Camera {
  /** Pixels for each metre. */
  scale = FIRST_SCALE
  private x: number
  private z: number

  constructor(
    private readonly screen: Rectangle,
    private readonly arenaSize: number,
    start: Vec3,
  ) {
    this.x = start.x
    this.z = start.z
  }

  groundAt(screenX: number, screenY: number): Vec3 {
    const { screen, scale } = this
    return { x: this.x + (screenX - screen.width / 2) / scale, y: 0, z: this.z + (screenY - screen.height / 2) / scale }
  }

  panBy(pixelsX: number, pixelsY: number): void {
    const withinArena = (value: number): number => Math.max(0, Math.min(this.arenaSize, value))
    this.x = withinArena(this.x - pixelsX / this.scale)
    this.z = withinArena(this.z - pixelsY / this.scale)
  }

  /** Keeps the ground under that point of the screen where it is. */
  zoomAt(screenX: number, screenY: number, factor: number): void {
    const before = this.groundAt(screenX, screenY)
    this.scale = Math.max(Math.min(FIRST_SCALE, this.fittingScale), Math.min(LARGEST_SCALE, this.scale * factor))
    const after = this.groundAt(screenX, screenY)
    this.panBy((after.x - before.x) * this.scale, (after.z - before.z) * this.scale)
  }

  fitArena(): void {
    this.x = this.z = this.arenaSize / 2
    this.scale = this.fittingScale
  }

  glideTo({ x, z }: Vec3, seconds: number): void {
    const share = 1 - Math.exp(-5 * seconds)
    this.x += (x - this.x) * share
    this.z += (z - this.z) * share
  }

  applyTo(ground: Container): void {
    ground.scale.set(this.scale)
    ground.pivot.set(this.x, this.z)
    ground.position.set(this.screen.width / 2, this.screen.height / 2)
  }

  private get fittingScale(): number {
    return (0.94 * Math.min(this.screen.width, this.screen.height)) / this.arenaSize
  }
}
