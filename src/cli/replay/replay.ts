import { readFileSync } from 'node:fs'
import { describeRecording } from '../../debug/record/file.ts'
import { countOf, messageOf, quote, TreeError } from '../../engine/base/index.ts'
import { runCommand, UsageError } from '../command.ts'
import { print, printable, reportingFaults } from '../output.ts'
import { describeDifference } from './describe-difference.ts'
import { editsAmong, treesInFolder } from './edits.ts'
import { setUpGame } from './game-module.ts'

const USAGE = `Usage: hordetree replay FILE --game MODULE [--trees FOLDER] [--json]

Plays a recording without a screen, and then again with today's trees.
Exits with 1 if it does not repeat, or if an agent would do something else with those trees.

  --game MODULE    a TypeScript or JavaScript module whose default export takes the recording's "setup",
                   sets the game up, and returns its recorder
  --trees FOLDER   today's trees; by default, those that the module's game runs
  --json           print { ok, ticks, seconds, edited, difference }`

const OPTIONS = { game: { type: 'string' }, trees: { type: 'string' }, json: { type: 'boolean' } } as const

/** Errors are told by name, since the game may have its own copy of hordetree. */
function blaming<Result>(file: string, lead: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    const { name, problems } = Object(error) as TreeError
    if (name === 'TreeError') throw new TreeError(problems)
    const isOwn = ['RecordingError', 'ReplayError'].includes(name)
    const lines = (isOwn ? messageOf(error) : `${lead}: ${messageOf(error)}`).split('\n')
    throw new TreeError(lines.map((message) => ({ severity: 'error', message, file })))
  }
}

async function play(file: string, game: string, folder: string | undefined, json: boolean | undefined): Promise<void> {
  const bytes = blaming(file, 'The file cannot be read', () => readFileSync(file))
  const recording = blaming(file, 'The file cannot be read', () => describeRecording(bytes))
  const given = folder === undefined ? undefined : treesInFolder(folder, recording.documents)
  const recorder = await setUpGame(game, recording.setup)
  // Before the load, which puts the recorded trees in their place.
  const { edits, edited } = editsAmong(given ?? recorder.documents, recording.documents)

  blaming(file, 'The recording cannot be loaded into this game', () => recorder.load(bytes))
  blaming(file, 'The game failed in the replay', () => recorder.seek(recorder.lastTick))
  const difference =
    edited.length > 0 ? blaming(file, "The game failed with today's trees", () => recorder.compare(edits)) : undefined

  const ticks = recording.lastTick - recording.firstTick
  const { seconds } = recording
  if (difference) process.exitCode = 1
  if (json) return print(JSON.stringify({ ok: !difference, ticks, seconds, edited, difference }))
  if (difference) return print(describeDifference(difference, edited, recording.lastTick))
  const trees =
    edited.length > 0
      ? `, also with the edits to ${edited.map((name) => quote(name)).join(', ')}`
      : '. No tree has changed'
  print(printable(`No difference in ${countOf(ticks, 'tick')} (${seconds.toFixed(1)} s)${trees}.`))
}

export const replay = (args: string[]): Promise<void> =>
  runCommand({ usage: USAGE, args, takesFiles: true }, OPTIONS, ({ values, positionals }) =>
    reportingFaults(values.json, () => {
      if (positionals.length !== 1 || values.game === undefined)
        throw new UsageError("Name one recording, and the game's module with --game.")
      return play(positionals[0], values.game, values.trees, values.json)
    }),
  )
