import { replaceTree } from './history.ts'
import { settle } from './navigation.ts'
import { tell, without, type Change, type Command, type State } from './state.ts'
import { latestAt, readStored, remember } from './stored.ts'

// A file that cannot be read is edited as text. It has no tree until that text has been saved.

export const textAt = ({ mendings, stored }: State, path: string): string =>
  mendings.get(path) ?? stored.get(path)!.text

/** Drops the typed text, for whatever the file holds now. */
export const endMending =
  (path: string): Change =>
  (state) => {
    const file = latestAt(state, path)
    const next = { ...state, mendings: without(state.mendings, path), failure: undefined }
    return settle(remember(replaceTree(next, path, file?.document, state.stored.get(path)), path, file))
  }

/** The same as a command, so that undo brings the text back. */
export const discardText =
  (path: string): Change =>
  (state) => {
    const spot = { path, selected: [] }
    const made: Command = {
      label: `Discard the changes to ${path}`,
      patches: [],
      inverse: [],
      before: spot,
      after: spot,
      typed: { path, text: textAt(state, path), base: state.stored.get(path) },
    }
    const next = endMending(path)(state)
    return tell('Discarded. Undo brings your text back.')({ ...next, done: [...next.done, made], undone: [] })
  }

export const mend =
  (path: string, text: string): Change =>
  (state) => {
    // A save that is under way is about to change the file.
    const isAsInFile = text === latestAt(state, path)?.text && !state.isSaving
    return isAsInFile ? endMending(path)(state) : { ...state, mendings: new Map(state.mendings).set(path, text) }
  }

/** What was typed during the save stays unsaved. */
export const noteMended =
  (path: string, text: string): Change =>
  (state) => {
    const next = remember(state, path, readStored({ path, text }))
    return (state.mendings.get(path) ?? text) === text ? endMending(path)(next) : next
  }
