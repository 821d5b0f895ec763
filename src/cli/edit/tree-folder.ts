import { isUtf8 } from 'node:buffer'
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import type { FileToSave, SaveResult, TreeFile } from '../../editor/model/workspace.ts'
import { TREE_FILE, MAX_TEXT_BYTES } from '../../engine/format/index.ts'
import { isShownTreeFile, treeFilesIn } from '../find-files.ts'
import { Refusal } from './refusal.ts'
import { aboutFile, writeTogether } from './write-together.ts'

/** Hidden names, `..` among them, and what some system would take for a separator, a drive or an end. */
const FORBIDDEN_NAME = /^$|^\.|^node_modules$|[\\:\p{Cc}]/iu

export const TREE_NAME_RULE = 'The name must end in .tree.json, must not start with a dot, and must hold no \\ or :.'

export const isTreePath = (path: string): boolean =>
  TREE_FILE.test(path) && !path.split('/').some((name) => FORBIDDEN_NAME.test(name))

const pathFrom = (folder: string, file: string): string => relative(folder, file).replaceAll(sep, '/')

class NotUtf8 extends Error {
  constructor(readonly bytes: Buffer) {
    super('It is not UTF-8 text. Save it as UTF-8.')
  }
}

function readText(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats) return undefined
  if (!stats.isFile()) throw new Error('It is not a file.')
  if (stats.size > MAX_TEXT_BYTES) throw new Error('It is over the limit of 16 MB.')
  const bytes = readFileSync(file)
  if (!isUtf8(bytes)) throw new NotUtf8(bytes)
  return bytes.toString()
}

/** The only files that the editor can reach. Paths count from the folder, with forward slashes. */
export class TreeFolder {
  private readonly savedTexts = new Map<string, string>()

  constructor(
    readonly path: string,
    /** The file that was asked for, which need not exist yet. With it, the folders inside are left alone. */
    readonly first?: string,
    /** Folders that a build writes to, whose copies of the trees are not listed. */
    private readonly outputs?: readonly string[],
  ) {}

  read(): { files: TreeFile[]; unopened: TreeFile[]; faults: string[] } {
    const unopened: TreeFile[] = []
    const faults: string[] = []
    const files = this.paths(faults).flatMap((path) => {
      try {
        return [{ path, text: readText(this.locate(path)) ?? '' }]
      } catch (error) {
        faults.push(`${path} cannot be opened. ${(error as Error).message}`)
        // Without its zeros, UTF-16 shows its names too.
        if (error instanceof NotUtf8) unopened.push({ path, text: error.bytes.toString('latin1').replaceAll('\0', '') })
        return []
      }
    })
    return { files, unopened, faults }
  }

  /** Differs after any change to the files, without their being read. */
  stamp(): string {
    const faults: string[] = []
    const stamps = this.paths(faults).map((path) => {
      const file = join(this.path, path)
      const stats = existsSync(file) ? statSync(file) : undefined
      return [path, stats?.ino, stats?.size, stats?.ctimeMs]
    })
    return JSON.stringify([stamps, faults])
  }

  /** Synchronous, so that no other save comes between comparing and writing. An empty file counts as none. */
  save(files: readonly FileToSave[]): SaveResult {
    const writes = files.map((each) =>
      aboutFile(each.path, () => {
        const file = this.locate(each.path)
        return { ...each, file, held: readText(file) }
      }),
    )
    const changed = writes.find(({ held = '', expected }) => held !== (expected ?? ''))
    if (changed) return { isSaved: false, path: changed.path, text: changed.held }
    writeTogether(writes)
    for (const { path, text } of files) this.savedTexts.set(path, text)
    return { isSaved: true }
  }

  /** Whether a file's latest change is one of these saves. */
  isAsSaved(file: string): boolean {
    const text = this.savedTexts.get(pathFrom(this.path, file))
    return text !== undefined && existsSync(file) && readFileSync(file, 'utf8') === text
  }

  private paths(faults: string[]): string[] {
    if (!existsSync(this.path)) throw new Refusal(404, `The folder ${this.path} does not exist.`)
    const note = (folder: string, { message }: Error): void =>
      void faults.push(`The folder ${pathFrom(this.path, folder)} cannot be opened. ${message}`)
    return this.first === undefined
      ? treeFilesIn(this.path, note, this.outputs).map((file) => pathFrom(this.path, file))
      : [...new Set([...readdirSync(this.path), this.first])].filter(isShownTreeFile).sort()
  }

  /** The real file, with links followed. The rules hold for both names. */
  private locate(path: string): string {
    if (!this.holds(path)) throw new Refusal(403, `It is not a tree file of the editor's folder. ${TREE_NAME_RULE}`)
    const named = join(this.path, path)
    if (!existsSync(dirname(named))) throw new Refusal(404, 'Its folder does not exist.')
    const isThere = lstatSync(named, { throwIfNoEntry: false }) !== undefined
    if (isThere && !existsSync(named)) throw new Refusal(403, 'It is a link to nothing.')
    const file = isThere ? realpathSync(named) : join(realpathSync(dirname(named)), basename(named))
    if (!this.holds(pathFrom(realpathSync(this.path), file)))
      throw new Refusal(403, "A link leads from it to something that is not a tree file of the editor's folder.")
    return file
  }

  private holds(path: string): boolean {
    return isTreePath(path) && (this.first === undefined || !path.includes('/'))
  }
}
