import type { Recorder } from '../../debug/record/recorder.ts'
import type { WorldRecorder } from '../../debug/record/world-recorder.ts'
import type { Document } from '../../engine/base/index.ts'
import { Lineup } from '../../engine/live/index.ts'
import { documentsIn, type Compiled, type Tree } from '../../engine/runtime/index.ts'

/** Not `compiledOf`, since a game's own copy of hordetree has a symbol of its own. */
const sourcesOf = (tree: Tree<never>): Compiled['sources'] =>
  (Reflect.get(tree, Object.getOwnPropertySymbols(tree)[0]) as Compiled).sources

/** The documents that a recorder's world runs, and those of the trees that it was given for later. */
export function runningTrees(recorder: Recorder<never>): Document[] {
  const own = recorder as WorldRecorder
  const later = own['options'].trees.flatMap((tree) => [...sourcesOf(tree)])
  return [...documentsIn([...later, ...new Lineup(own['runtime']).sources]).values()]
}
