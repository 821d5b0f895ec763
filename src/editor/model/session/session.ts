import { messageOf } from '../../../engine/base/index.ts'
import { Refusal } from '../refusal.ts'
import { writeText } from '../text/write-text.ts'
import type { Workspace } from '../workspace.ts'
import { observe, receive } from './files.ts'
import { replaceTree } from './history.ts'
import { noteMended } from './mending.ts'
import { settle } from './navigation.ts'
import { originalFor } from './original-for.ts'
import { describeHalfRenaming, halfRenamings } from './half-renamings.ts'
import { tellSaved } from './save-notice.ts'
import { dirtyPaths, initialState, noteCopy, tell, treeAt, type Change, type State, type Stored } from './state.ts'
import { markLeftOut } from './unapplied.ts'

/** After this long without an answer, the user is told what a save is waiting for. */
export const PATIENCE_MS = 3000

export const textOf = (state: State, path: string): string =>
  state.mendings.get(path) ?? writeText(state.trees[path], originalFor(state, path))

/** Ends the wait for an answer, so that a new save has its turn. */
class GivenUp extends Error {}

/** What the user must see to before any file is written. */
function obstacleTo(paths: readonly string[], state: State): string | undefined {
  const disputed = paths.filter((path) => state.conflicts.has(path))
  if (disputed.length > 0) return `Choose which version of ${disputed.join(' and ')} to keep.`
  const half = halfRenamings(state).at(0)
  return half && describeHalfRenaming(state, half)
}

const noteSaved =
  (file: Stored): Change =>
  (state) => {
    if (!file.document) return noteMended(file.path, file.text)(state)
    const next = { ...state, stored: new Map(state.stored).set(file.path, file) }
    // A new tree may have been undone while it was being written.
    return treeAt(next, file.path) ? next : settle(replaceTree(next, file.path, file.document))
  }

/** The editor without a screen: its state, and its dealings with the workspace. */
export class Session {
  state = initialState()
  private readonly listeners = new Set<() => void>()
  /** Loads and saves take turns, or a save in flight would look like someone else's change. */
  private queue = Promise.resolve()
  /** One that waits for its turn, and serves all who ask meanwhile. */
  private nextSave: Promise<void> | undefined
  /** Of the question that the workspace has yet to answer. */
  private waiting: AbortController | undefined

  constructor(private readonly workspace: Workspace) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** False if the change was refused. The reason is then the state's notice. */
  readonly apply = (change: Change): boolean => {
    try {
      this.state = change(this.state)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.apply(tell(error.message, true))
      return false
    }
    for (const listener of this.listeners) listener()
    return true
  }

  /** `wanted` is the file to open, if this is the first load. */
  load(wanted?: string): Promise<void> {
    return this.inTurn(async () => {
      try {
        this.apply(receive(await this.ask((signal) => this.workspace.load(signal)), wanted))
      } catch (error) {
        if (!(error instanceof GivenUp)) this.apply((state) => ({ ...state, faults: [messageOf(error)] }))
      }
    })
  }

  /** Every file with edits or none, since one edit may need another. It gives up on an answer that is overdue. */
  save(): Promise<void> {
    if (this.state.isStalled) this.waiting?.abort(new GivenUp())
    this.apply((state) => markLeftOut({ ...state, isSaving: true, failure: undefined, gesture: undefined }))
    return (this.nextSave ??= this.inTurn(async () => {
      this.nextSave = undefined
      try {
        await this.saveEdits()
      } catch (error) {
        if (!(error instanceof GivenUp))
          this.apply((state) => tell('Not saved.', true)({ ...state, failure: messageOf(error) }))
      }
      this.apply((state) => ({ ...state, isSaving: this.nextSave !== undefined }))
    }))
  }

  private async saveEdits(): Promise<void> {
    const { state } = this
    // New files go first, as others may use them.
    const paths = dirtyPaths(state).sort((a, b) => Number(state.stored.has(a)) - Number(state.stored.has(b)))
    const obstacle = obstacleTo(paths, state)
    if (obstacle) return void this.apply(tell(`Not saved. ${obstacle}`, true))

    const files = paths.map((path): Stored => {
      const text = state.mendings.get(path)
      if (text !== undefined) return { path, text, document: undefined, problems: [] }
      const [document, original] = [state.trees[path], originalFor(state, path)]
      return { path, text: writeText(document, original), original, document, problems: [] }
    })
    const writes = files.map(({ path, text }) => ({ path, text, expected: state.stored.get(path)?.text }))
    for (const { path, expected } of writes)
      if (!state.isOnDisk && !state.kept.has(path)) this.apply(noteCopy(path, expected))
    const result = files.length > 0 ? await this.ask((signal) => this.workspace.save(writes, signal)) : undefined
    if (result?.isSaved === false) {
      const { path, text } = result
      this.apply((now) => settle(observe(now, path, text === undefined ? undefined : { path, text })))
      // The file may have changed in a way that is no conflict.
      return this.saveEdits()
    }
    this.apply((now) => tellSaved(paths)(files.reduce((next, file) => noteSaved(file)(next), now)))
  }

  private async ask<Answer>(question: (signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
    const { signal } = (this.waiting = new AbortController())
    const givenUp = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
    const timer = setTimeout(() => this.apply((state) => ({ ...state, isStalled: true })), PATIENCE_MS)
    try {
      return await Promise.race([givenUp, question(signal)])
    } finally {
      clearTimeout(timer)
      if (this.state.isStalled) this.apply((state) => ({ ...state, isStalled: false }))
    }
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(work))
  }
}
