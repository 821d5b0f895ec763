import type { FolderFile } from '../../../server/live-edits.ts'
import type { TreeFolder } from '../tree-folder.ts'

/** Follows a folder's files, whoever writes them, and notes which have changed since it began. */
export class FolderEdits {
  /** A new list after each change. */
  files: FolderFile[]
  private readStamp: string
  private lastStamp: string

  constructor(private readonly folder: TreeFolder) {
    this.readStamp = this.lastStamp = folder.stamp()
    this.files = this.read(() => false)
  }

  /** A change counts once it has lasted from one look to the next, as a text editor may save in several steps. */
  look(): void {
    const stamp = this.folder.stamp()
    const isSettled = stamp === this.lastStamp
    this.lastStamp = stamp
    if (!isSettled || stamp === this.readStamp) return
    const untouched = new Map(this.files.flatMap(({ path, text, isEdited }) => (isEdited ? [] : [[path, text]])))
    this.files = this.read((path, text) => untouched.get(path) !== text)
    this.readStamp = stamp
  }

  /** An empty file counts as none. */
  private read(isEdited: (path: string, text: string) => boolean): FolderFile[] {
    const files = this.folder.read().files.filter(({ text }) => text !== '')
    return files.map(({ path, text }) => ({ path, text, isEdited: isEdited(path, text) }))
  }
}
