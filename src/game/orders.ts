import type { Vec3 } from 'hordetree'
import { runAutopilot } from './autopilot.ts'
import type { Game } from './game.ts'

/** Something that is done to the game from outside. It is plain data, so that a recording can hold it. */
export type Order =
  | { kind: 'autopilot' | 'swing' | 'shout' }
  | { kind: 'run'; x: number; z: number }
  | { kind: 'walkTo'; goal: Vec3 }
  | { kind: 'tiers'; enabled: boolean }

export function obey(game: Game, order: Order): void {
  switch (order.kind) {
    case 'autopilot':
      return runAutopilot(game)
    case 'swing':
      return game.player.swing()
    case 'shout':
      return game.player.shout()
    case 'run':
      return game.player.run(order.x, order.z)
    case 'walkTo':
      return game.player.walkTo(order.goal)
    case 'tiers':
      game.tiers.enabled = order.enabled
  }
}
