import { generateArena } from '../../src/game/arena.ts'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import { createRandom } from '../../src/game/random.ts'
import { rounded } from '../format.ts'
import { median, percentile } from '../statistics.ts'
import { millisecondsOf } from '../stopwatch.ts'
import type { Report, Suite } from '../suite.ts'
import { door, ownGoals, sharedGoal, waveOf, type Event } from './events.ts'

const SECOND = 60
/** A frame is a spike if it takes more than so many medians. */
const MOST_MEDIANS = 2

interface Scene {
  name: string
  frames: number
  /** Happens in its first frame. */
  event?: Event
}

function scriptFor(enemies: number, wave: number, second: number): Scene[] {
  const waves = { name: `A wave of ${rounded(wave)}`, frames: 2 * second, event: waveOf(wave, enemies) }
  const toggle = door()
  const doors = ['shuts', 'opens'].map((verb) => ({ name: `A door ${verb}`, frames: second, event: toggle }))
  return [
    { name: 'The first second', frames: second },
    { name: 'Nothing new', frames: 2 * second },
    waves,
    ...doors,
    { name: 'A new goal for each', frames: 3 * second, event: ownGoals },
    ...doors,
    waves,
    { name: 'One new goal for all', frames: 3 * second, event: sharedGoal },
  ]
}

/** For each scene, the milliseconds of its calls, and of its frames. The first frame includes the calls. */
function play(enemies: number, wave: number, script: readonly Scene[]) {
  const arena = generateArena(enemies, createRandom(1))
  const game = createGame({ enemies: enemies - wave, reserves: wave, seed: 1, arena })
  return script.map(({ frames, event }) => {
    const calls = event ? millisecondsOf(event(game)) : 0
    const times = Array.from({ length: frames }, () => millisecondsOf(() => (runAutopilot(game), game.step())))
    times[0] += calls
    return { calls, times }
  })
}

export const spikes: Suite = ({ smoke, rounds }) => {
  const [enemies, wave, second] = smoke ? [250, 50, 5] : [50_000, 10_000, SECOND]
  const script = scriptFor(enemies, wave, second)
  // Both plays do the same work in the same frame, so the lesser time leaves out the machine's own stalls.
  const plays = Array.from({ length: Math.min(2, rounds) }, () => play(enemies, wave, script))
  const scenes = script.map(({ name }, at) => ({
    name,
    calls: Math.min(...plays.map((each) => each[at].calls)),
    times: plays[0][at].times.map((_, frame) => Math.min(...plays.map((each) => each[at].times[frame]))),
  }))
  const later = scenes.slice(1).flatMap(({ times }) => times)
  const usual = median(later)
  const table: Report['table'] = {}
  // A scene that comes twice gets the worse of its figures.
  for (const { name } of scenes) {
    const alike = scenes.filter((each) => each.name === name)
    const most = (figureOf: (scene: (typeof scenes)[0]) => number): number => Math.max(...alike.map(figureOf))
    const worst = most(({ times }) => Math.max(...times))
    table[name] = {
      'median ms': most(({ times }) => median(times)),
      'worst frame': worst,
      'the calls in it': most(({ calls }) => calls),
      "against the run's median": worst / usual,
      'frames until absorbed': most(({ times }) => times.findLastIndex((time) => time > MOST_MEDIANS * usual) + 1),
    }
  }
  const figure = percentile(later, 0.99) / usual
  return {
    table,
    targets: [{ name: 'p99 after the first second against the median', figure, unit: '×', atMost: MOST_MEDIANS }],
    details: scenes,
  }
}
