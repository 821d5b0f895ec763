import { countOf, messageOf, quote } from '../../../engine/format/wording.ts'
import type { Document } from '../../../engine/index.ts'
import { checker } from '../problems.ts'
import { Refusal } from '../refusal.ts'
import { writeText } from '../text/write-text.ts'
import type { Workspace } from '../workspace.ts'
import { observe, receive } from './files.ts'
import { replaceTree } from './history.ts'
import { settle } from './navigation.ts'
import { originalFor } from './original-for.ts'
import { dirtyPaths, initialState, isDirty, noteCopy, tell, treeAt, without, type Change, type State } from './state.ts'

export const textOf = (state: State, path: string): string => writeText(state.trees[path], originalFor(state, path))

function savedNotice({ trees, nodes, types, isOnDisk }: State, paths: readonly string[]): Change {
  const saved = `Saved ${paths.length === 1 ? paths[0] : countOf(paths.length, 'file')}`
  if (!isOnDisk) return tell(`${saved} to the running game only. Download to keep your work.`)
  const check = checker(nodes, types)
  const documents = Object.values(trees)
  const hasErrors = (tree: Document): boolean =>
    check(
      tree,
      documents.filter((other) => other !== tree),
    ).some(({ severity }) => severity === 'error')
  const faulty = paths
    .flatMap((path) => trees[path] ?? [])
    .filter(hasErrors)
    .map(({ name }) => quote(name))
  if (faulty.length === 0) return tell(`${saved}.`)
  return tell(`${saved}, but a game cannot run ${faulty.join(' or ')} until the errors are mended.`, true)
}

/** The editor without a screen: its state, and its dealings with the workspace. */
export class Session {
  state = initialState()
  private readonly listeners = new Set<() => void>()
  /** Loads and saves take turns, or a save in flight would look like someone else's change. */
  private queue = Promise.resolve()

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
        this.apply(receive(await this.workspace.load(), wanted))
      } catch (error) {
        this.apply((state) => ({ ...state, faults: [messageOf(error)] }))
      }
    })
  }

  /** Every file with edits, since one edit may need another. New files go first, as others may use them. */
  save(): Promise<void> {
    return this.inTurn(async () => {
      const { stored, conflicts } = this.state
      const paths = dirtyPaths(this.state).sort((a, b) => Number(stored.has(a)) - Number(stored.has(b)))
      if (paths.length === 0) return void this.apply(tell('There is nothing to save.'))
      this.apply((state) => ({ ...state, isSaving: true, failures: new Map(), gesture: undefined }))
      const left: string[] = []
      for (const path of paths) if (conflicts.has(path) || !(await this.saveFile(path))) left.push(path)
      this.apply((state) => ({ ...state, isSaving: false }))
      this.apply(left.length > 0 ? tell(`Not saved: ${left.join(', ')}`, true) : savedNotice(this.state, paths))
    })
  }

  private async saveFile(path: string): Promise<boolean> {
    if (!isDirty(this.state, path)) return true
    const document = this.state.trees[path]
    try {
      const original = originalFor(this.state, path)
      const text = writeText(document, original)
      const expected = this.state.stored.get(path)?.text
      if (!this.state.isOnDisk && !this.state.kept.has(path)) this.apply(noteCopy(path, expected))
      const result = await this.workspace.save(path, text, expected)
      this.apply((state) => {
        if (!result.isSaved)
          return settle(observe(state, path, result.text === undefined ? undefined : { path, text: result.text }))
        const next = {
          ...state,
          stored: without(state.stored, path).set(path, { path, text, original, document, problems: [] }),
        }
        // A new tree may have been undone while it was being written.
        return treeAt(next, path) ? next : settle(replaceTree(next, path, document))
      })
      // The file may have changed in a way that is no conflict.
      return result.isSaved || (result.text !== expected && !this.state.conflicts.has(path) && this.saveFile(path))
    } catch (error) {
      this.apply((state) => ({ ...state, failures: new Map(state.failures).set(path, messageOf(error)) }))
      return false
    }
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(work))
  }
}
