import { isOwner, valueAt, type Field } from './fields.ts'
import { unpacked, type Kept } from './packed/compact-array.ts'
import { isTypedArray, type TypedArray } from './typed-array.ts'

type Path = readonly string[]

/** An array or an object that is found at two paths, as after `unit.goal = unit.home`. */
type Alias = [path: Path, first: Path]

function aliasesIn(root: object, paths: readonly Path[]): Alias[] {
  const firsts = new Map<unknown, Path>()
  const aliases: Alias[] = []
  for (const path of paths) {
    const value = valueAt(root, path)
    if (typeof value !== 'object' || value === null) continue
    if (firsts.has(value)) aliases.push([path, firsts.get(value)!])
    else firsts.set(value, path)
  }
  return aliases
}

/** Each path that leads to a field, once, and an object's before those within it. */
function pathsTo(fields: readonly Field[]): Path[] {
  const paths = fields.flatMap(({ path }) => path.map((_, depth) => path.slice(0, depth + 1)))
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()]
}

function shallowCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice()
  // The `slice` of Node's Buffer copies nothing.
  if (isTypedArray(value)) return Uint8Array.prototype.slice.call(value)
  return Object.create(Object.getPrototypeOf(value) as object | null, Object.getOwnPropertyDescriptors(value))
}

const areEqual = (a: TypedArray, b: TypedArray): boolean =>
  a.length === b.length && a.every((value, row) => Object.is(value, b[row]))

/**
 * Gives a path its own copy of an object that it shares with another path, if the two must be restored to different
 * values.
 */
export class AliasSplitter {
  private fields: readonly Field[] | undefined
  private paths: Path[] = []
  /** The objects at the paths when there was last no alias, so that a rollback can confirm that without allocating. */
  private distinct: unknown[] | undefined

  split(root: object, fields: readonly Field[], arrays: readonly Kept[]): void {
    if (fields !== this.fields) Object.assign(this, { fields, paths: pathsTo(fields), distinct: undefined })
    if (this.isAsBefore(root)) return
    const aliases = aliasesIn(root, this.paths)
    this.distinct = aliases.length === 0 ? this.paths.map((path) => objectAt(root, path)) : undefined
    if (aliases.length === 0) return
    const contents = contentsOf(fields, arrays.map(unpacked))
    for (const [path, first] of aliases) {
      const [here, there] = [path, first].map((each) => contents.get(JSON.stringify(each))!)
      const agree =
        here.size === there.size && [...here].every(([at, data]) => there.has(at) && areEqual(data, there.get(at)!))
      const owner = valueAt(root, path, path.length - 1)
      if (!agree && isOwner(owner)) Reflect.set(owner, path.at(-1)!, shallowCopy(valueAt(root, path)))
    }
  }

  private isAsBefore(root: object): boolean {
    const { paths, distinct } = this
    for (let at = 0; distinct && at < paths.length; at++) if (objectAt(root, paths[at]) !== distinct[at]) return false
    return distinct !== undefined
  }
}

function objectAt(root: object, path: Path): unknown {
  const value = valueAt(root, path)
  return typeof value === 'object' ? value : undefined
}

/** By path, and then by the rest of a field's path: the values that are to go there. */
function contentsOf(fields: readonly Field[], arrays: readonly TypedArray[]): Map<string, Map<string, TypedArray>> {
  const contents = new Map<string, Map<string, TypedArray>>()
  for (const [at, { path }] of fields.entries()) {
    for (let length = 1; length <= path.length; length++) {
      const key = JSON.stringify(path.slice(0, length))
      if (!contents.has(key)) contents.set(key, new Map())
      contents.get(key)!.set(JSON.stringify(path.slice(length)), arrays[at])
    }
  }
  return contents
}
