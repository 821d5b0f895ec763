// Plays the demo's game twice, with a recorder and without, and prints what the recorder costs.
import { hashState } from 'hordetree'
import { createRecorder } from 'hordetree/debug'
import { KEYFRAME_INTERVAL } from '../../src/debug/record/keyframes.ts'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame, FRAME_SECONDS, type Game } from '../../src/game/game.ts'
import { createRandom } from '../../src/game/random.ts'
import { documents } from '../../src/game/trees.ts'
import { held } from '../memory/held.ts'
import { median } from '../statistics.ts'
import { millisecondsOf } from '../stopwatch.ts'

export interface Costs {
  /** Milliseconds of the same frames. */
  plain: number[]
  recorded: number[]
  /** Each with the mean frame of the twin just after it. */
  seeks: { ms: number; frame: number }[]
  compare: number
  bytes: number
  fileBytes: number
}

const WARM_UP_TURNS = 8
/** Each game in turn plays so many frames, so that a busy spell falls on both alike. */
const TURN = 2 * KEYFRAME_INTERVAL

const [enemies, seconds, seekCount] = process.argv.slice(2).map(Number)
const [plain, game] = [0, 1].map(() => createGame({ enemies, seed: 1 }))
const frameOf = (which: Game) => (): void => (runAutopilot(which), which.step())
const recorder = createRecorder(game.world, { include: game.include, seconds, step: frameOf(game) })
const hashOf = ({ world, include }: Game): number => hashState(world, { include })

const times: Pick<Costs, 'plain' | 'recorded'> = { plain: [], recorded: [] }
const steps = { plain: frameOf(plain), recorded: () => recorder.step(FRAME_SECONDS) }
for (let turn = -WARM_UP_TURNS; turn * TURN * FRAME_SECONDS < seconds; turn++) {
  for (const side of ['plain', 'recorded'] as const) {
    const taken = Array.from({ length: TURN }, () => millisecondsOf(steps[side]))
    if (turn >= 0) times[side].push(...taken)
  }
}

const random = createRandom(2)
const { firstTick, lastTick } = recorder
const anyTick = (): number => firstTick + Math.floor(random() * (lastTick - firstTick))
const hash = hashOf(plain)
const twinsFrames = (): number => millisecondsOf(() => Array.from({ length: TURN }, steps.plain)) / TURN
const seeks = Array.from({ length: seekCount }, anyTick).map((tick) => {
  // Three near each other, so that a stall of the machine is not taken for a slow place.
  const ticks = [0, 1, 2].map((back) => Math.max(firstTick, tick - back * KEYFRAME_INTERVAL))
  const turns = ticks.map((each) => ({ ms: millisecondsOf(() => recorder.seek(each)), frame: twinsFrames() }))
  return { ms: median(turns.map(({ ms }) => ms)), frame: median(turns.map(({ frame }) => frame)) }
})
recorder.seek(lastTick)
const compare = millisecondsOf(() => {
  if (recorder.compare(documents)) throw new Error('The same trees made a difference.')
})
const fileBytes = recorder.save().length
if (hashOf(game) !== hash) throw new Error('The recorded game has gone another way.')
steps.recorded()
const bytes = -held(() => recorder.stop()).all
console.log(JSON.stringify({ ...times, seeks, compare, bytes, fileBytes } satisfies Costs))
