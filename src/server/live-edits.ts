import { nameClash } from '../debug/link/name-clash.ts'
import { messageOf, quote, type Document } from '../engine/base/index.ts'
import { parseTree, stringifyTree } from '../engine/format/index.ts'
import { reloadTree } from '../engine/live/index.ts'
import { runtimeOf } from '../engine/runtime/index.ts'
import { withCompanions } from './companions.ts'
import { sourcesOf } from './running-trees.ts'

export interface FolderFile {
  path: string
  text: string
  /** It has changed since the command began. No other is reloaded, so merely to attach changes nothing in a game. */
  isEdited: boolean
}

interface LiveFile extends FolderFile {
  /** Undefined if the text cannot be read. */
  document?: Document
  fault?: string
  /** The last edit that a world took. New worlds get it while a later one is refused. */
  accepted?: Document
}

interface WorldRecord {
  /** The last edit that it took of each tree, by name. */
  taken: Map<string, Document>
  /** The folder's revision, and the count of changes to the world's trees, for which `faults` holds. */
  checkedAt: string
  faults: string[]
}

const refusal = (path: string, cause: string): string => `The running game did not take ${path}:\n${cause}`

function read({ path, text }: FolderFile): Pick<LiveFile, 'document' | 'fault'> {
  try {
    return { document: parseTree(text, { fileName: path }) }
  } catch (error) {
    return { fault: messageOf(error) }
  }
}

/** The files of an editor's folder, and which of their edits each world has taken. */
export class LiveEdits {
  private files: LiveFile[] = []
  /** Those whose tree has a name that no other has. */
  private byName = new Map<string, LiveFile>()
  /** Each tree as it was first seen, which is taken to be what the game has read. */
  private readonly originals = new Map<string, Document>()
  private folderFaults: string[] = []
  private revision = 0
  private readonly records = new WeakMap<object, WorldRecord>()

  take(folder: readonly FolderFile[]): void {
    const known = new Map(this.files.map((file) => [file.path, file]))
    this.files = folder.map((file): LiveFile => {
      const old = known.get(file.path)
      if (old?.text === file.text) return { ...old, isEdited: old.isEdited || file.isEdited }
      return { ...file, ...read(file), accepted: file.isEdited ? old?.accepted : undefined }
    })
    const names = new Map(this.files.flatMap(({ path, document }) => (document ? [[path, document.name]] : [])))
    this.byName = new Map()
    this.folderFaults = []
    for (const file of this.files) {
      const fault = file.fault ?? nameClash(file.path, file.document!.name, names)
      if (fault === undefined) this.byName.set(file.document!.name, file)
      else if (file.isEdited) this.folderFaults.push(refusal(file.path, fault))
    }
    for (const [name, { document, isEdited }] of this.byName)
      if (!isEdited || !this.originals.has(name)) this.originals.set(name, document!)
    this.revision++
  }

  /** Brings the worlds up to date, and says what keeps them from it. With nothing new, that takes next to no time. */
  apply(worlds: readonly object[]): string[] {
    return [...new Set([...this.folderFaults, ...worlds.flatMap((world) => this.update(world))])]
  }

  private update(world: object): string[] {
    const { homes } = runtimeOf(world).roster
    const now = (): string => `${this.revision} ${homes.changes}`
    const record = this.records.get(world) ?? { taken: new Map(), checkedAt: '', faults: [] }
    if (record.checkedAt === now()) return record.faults

    const latest = [...this.byName.values()].filter(({ isEdited }) => isEdited)
    const refused = this.reloadAll(world, record, new Map(latest.map((file) => [file, file.document!])))
    const accepted = this.files.flatMap((file) =>
      file.accepted && !record.taken.has(file.accepted.name) ? [[file, file.accepted] as const] : [],
    )
    this.reloadAll(world, record, new Map(accepted))
    this.records.set(world, { ...record, checkedAt: now(), faults: [...refused, ...this.mismatches(world)] })
    return this.records.get(world)!.faults
  }

  /**
   * An edit waits until the world runs its tree. Before that it cannot be checked against the game's nodes, and a bad
   * one would make the game's `addBehavior` throw.
   */
  private reloadAll(world: object, record: WorldRecord, edits: ReadonlyMap<LiveFile, Document>): string[] {
    const sources = sourcesOf(world)
    const due = [...edits].filter(
      ([, document]) => sources.has(document.name) && record.taken.get(document.name) !== document,
    )
    // Edits may need each other, so they are tried together first. Then alone, lest a faulty one hold up the rest.
    const tries = due.length > 1 ? [due, ...due.map((edit) => [edit])] : due.map((edit) => [edit])
    const held = new Map([...this.originals, ...record.taken])
    const folder = new Map(Array.from(this.byName, ([name, { document }]) => [name, document!]))
    const faults: string[] = []
    for (const group of tries) {
      try {
        const documents = withCompanions(
          world,
          group.map(([, document]) => document),
          held,
          folder,
        )
        reloadTree(world, documents)
        for (const document of documents) record.taken.set(document.name, document)
      } catch (error) {
        if (group.length === 1) faults.push(refusal(group[0][0].path, messageOf(error)))
        continue
      }
      for (const [file, document] of group) file.accepted = document
      return this.reloadAll(world, record, edits)
    }
    return faults
  }

  private mismatches(world: object): string[] {
    return [...sourcesOf(world)].flatMap(([name, json]) => {
      const file = this.byName.get(name)
      if (!file || file.isEdited || stringifyTree(JSON.parse(json) as Document) === stringifyTree(file.document!))
        return []
      return `The game runs another version of ${quote(name)} than ${file.path} holds. A change to the file reloads it.`
    })
  }
}
