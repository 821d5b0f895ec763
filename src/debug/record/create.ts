import { checkOptions, quote } from '../../engine/base/index.ts'
import { runtimeOf } from '../../engine/runtime/index.ts'
import type { Recorder, RecorderOptions } from './recorder.ts'
import { WorldRecorder, type EntityKeeper } from './world-recorder.ts'

const DEFAULT_SECONDS = 60

const RECORDERS = new WeakMap<object, WorldRecorder>()

/** @internal */
export function recorderOf(world: object): WorldRecorder | undefined {
  const recorder = RECORDERS.get(world)
  return recorder?.isStopped ? undefined : recorder
}

/** @internal */
export function startRecorder<Input>(
  world: object,
  options: RecorderOptions<Input>,
  entities?: EntityKeeper,
): Recorder<Input> {
  const runtime = runtimeOf(world)
  checkOptions('createRecorder', options, ['include', 'seconds', 'step', 'setup', 'trees'])
  const { include = {}, seconds = DEFAULT_SECONDS, setup, trees = [] } = options
  if (typeof options.step !== 'function')
    throw new TypeError('"step" must be a function that runs one frame of the game.')
  if (!(typeof seconds === 'number' && seconds > 0))
    throw new RangeError(`"seconds" must be a number above 0, not ${quote(seconds)}.`)
  if (!Array.isArray(trees)) throw new TypeError(`"trees" must be a list of trees, not ${quote(trees)}.`)
  if (recorderOf(world)) throw new Error('This world already has a recorder. Call its stop() first.')
  const step = (dt: number, input: unknown): void => options.step(dt, input as Input)
  const recorder = new WorldRecorder(runtime, { include, seconds, step, setup, trees }, entities)
  RECORDERS.set(world, recorder)
  return recorder
}
