import type { Vec3 } from 'hordetree'
import { at, FLOOR } from '../game/level.ts'
import { throwStone } from '../game/stones.ts'
import type { Game } from '../game/game.ts'
import type { Controls } from '../game/thief.ts'

export interface Input {
  /** The place under the pointer, while that is over the level. */
  aim?: Vec3
  controls(): Controls
}

/** The place in the level that a pixel of the canvas shows. */
export const placeAt = (canvas: HTMLCanvasElement, x: number, y: number): Vec3 =>
  at((x / canvas.clientWidth) * FLOOR.width, (y / canvas.clientHeight) * FLOOR.height)

export function listen(canvas: HTMLCanvasElement, game: Game): Input {
  const held = new Set<string>()
  const any = (...codes: string[]): number => Number(codes.some((code) => held.has(code)))
  const input: Input = {
    controls: () => ({
      x: any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft'),
      y: any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp'),
      isRunning: any('ShiftLeft', 'ShiftRight') > 0,
    }),
  }
  const placeUnder = ({ offsetX, offsetY }: PointerEvent): Vec3 => placeAt(canvas, offsetX, offsetY)

  addEventListener('keydown', ({ code }) => (code === 'KeyR' ? game.restart() : held.add(code)))
  addEventListener('keyup', ({ code }) => held.delete(code))
  addEventListener('blur', () => held.clear())
  canvas.addEventListener('pointermove', (event) => (input.aim = placeUnder(event)))
  canvas.addEventListener('pointerleave', () => (input.aim = undefined))
  canvas.addEventListener('pointerdown', (event) => event.button === 0 && throwStone(game.world, placeUnder(event)))
  return input
}
