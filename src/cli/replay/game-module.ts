import type { Recorder } from '../../debug/record/recorder.ts'
import { faultIn, isRecord } from '../../engine/base/index.ts'
import { importModule } from '../load-nodes.ts'
import { loadFault } from '../node-module/exports.ts'

const isRecorder = (given: unknown): given is Recorder<never> =>
  isRecord(given) && ['save', 'load', 'seek', 'compare'].every((method) => typeof given[method] === 'function')

/** Has the game's module set the game up for a recording. */
export async function setUpGame(path: string, setup: unknown): Promise<Recorder<never>> {
  try {
    const { default: exported } = await importModule(path)
    // What CommonJS exports arrives as the default.
    const setUp = isRecord(exported) ? exported.default : exported
    if (typeof setUp !== 'function')
      throw new TypeError("Its default export must be a function that returns the game's recorder.")
    const recorder: unknown = await setUp(setup)
    if (isRecorder(recorder)) return recorder
    throw new TypeError('Its function must return what createRecorder gives.')
  } catch (error) {
    throw faultIn(path, loadFault(error, 'The game cannot be set up'))
  }
}
