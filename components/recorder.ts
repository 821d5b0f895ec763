import { startRecorder } from '../src/debug/record/create.ts'
import type { Recorder, RecorderOptions } from '../src/debug/record/recorder.ts'
import { runtimeOf } from '../src/engine/runtime/index.ts'
import { Graves } from './bitecs/graves.ts'
import { Lives } from './bitecs/lives.ts'
import { entityState } from './entity-state.ts'
import { surroundingsOutside } from './surroundings.ts'

/** Records a world from its next step on. Run each of the game's frames through the recorder's `step`. */
export function createRecorder<Input = void>(world: object, options: RecorderOptions<Input>): Recorder<Input> {
  const { host } = runtimeOf(world)
  if (!(host instanceof Lives)) return startRecorder(world, options)
  const graves = new Graves(world, host)
  const recorder = startRecorder(world, options, {
    state: entityState(),
    surroundings: surroundingsOutside(options?.include, world),
    follow(firstTick, lastTick) {
      graves.tick = lastTick
      graves.forgetBefore(firstTick)
    },
    stop: () => (host.graves = undefined),
  })
  host.graves = graves
  return recorder
}
