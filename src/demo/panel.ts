import { query } from 'bitecs'
import { hashState } from 'hordetree'
import { FRAME_SECONDS, type Game } from '../game/game.ts'
import { ACTIVITIES, KINDS } from '../game/world.ts'
import { byId, element } from './dom.ts'
import { ACTIVITY_COLOURS, COLOURS, cssColour, KIND_SHAPES } from './palette.ts'

function barRow(name: string, text: string, share: number, colour: number): HTMLElement[] {
  const variables = { colour: cssColour(colour), share: `${Math.min(1, share) * 100}%` }
  return [element('dt', name, variables), element('dd', text, variables)]
}

/** The legend, the timings and the player's vitals. */
export class Panel {
  /** A running mean for each system, since browsers blur their clocks and one frame says little. */
  private readonly meanMs = new Map<string, number>()
  private hashedFrame = NaN

  constructor(private readonly game: Game) {
    byId('kinds').append(...KINDS.map((kind) => element('li', kind, { shape: `path('${KIND_SHAPES[kind].path}')` })))
  }

  recordTimes(times: Record<string, number>): void {
    for (const [name, ms] of Object.entries(times)) {
      const mean = this.meanMs.get(name) ?? 0
      this.meanMs.set(name, mean + (ms - mean) * 0.05)
    }
  }

  /** The same frame may now have another state. */
  forgetHash(): void {
    this.hashedFrame = NaN
  }

  update(isPaused: boolean): void {
    const { world, player, kills, frames, include } = this.game
    const enemies = query(world, [world.Enemy])
    const counts = ACTIVITIES.map(() => 0)
    const { activity } = world.Enemy
    for (let at = 0; at < enemies.length; at++) counts[activity[enemies[at]]]++
    byId('legend').replaceChildren(
      ...ACTIVITIES.flatMap((name, index) =>
        barRow(name, counts[index].toLocaleString('en'), counts[index] / enemies.length, ACTIVITY_COLOURS[name]),
      ),
    )
    // A full bar is a whole frame at 60 Hz.
    byId('timings').replaceChildren(
      ...[...this.meanMs].flatMap(([name, ms]) =>
        barRow(name, ms.toFixed(2), ms / (FRAME_SECONDS * 1000), COLOURS.timing),
      ),
    )
    const { current, max } = world.Health
    byId<HTMLMeterElement>('health').value = player.eid === undefined ? 0 : current[player.eid] / max[player.eid]
    byId('score').textContent =
      player.eid === undefined ? 'Down. Back in a moment…' : `Kills ${kills} · Deaths ${player.deaths}`
    byId('clock').textContent = `Frame ${frames}`
    // Hashing the whole game takes longer than a frame does.
    if (!isPaused) byId('hash').textContent = ''
    else if (this.hashedFrame !== frames)
      byId('hash').textContent = `State ${hashState(world, { include }).toString(16)}`
    this.hashedFrame = isPaused ? frames : NaN
  }
}
