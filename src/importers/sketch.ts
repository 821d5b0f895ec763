import type { Path, Vec2 } from '../engine/base/index.ts'
import type { Source } from '../engine/format/index.ts'
import { TypeCell, type ScalarType } from './type-cell.ts'

// What each format's reader makes. It becomes documents once all the files are read, and so all the types are known.

/** A spot in another tool's file: an offset in its text or, in JSON, a path. */
export interface Place {
  source: Source
  at: number | Path
}

export class KeySketch {
  default?: unknown
  description?: string

  constructor(
    public name: string,
    readonly cell = new TypeCell(),
  ) {}
}

export function keyOfType(name: string, type: ScalarType): KeySketch {
  const key = new KeySketch(name)
  key.cell.require(type)
  return key
}

export interface NodeSketch {
  type: string
  /** The user supplies it, even if a built-in node has its name. */
  isOwn?: boolean
  /** Made from the type if it is missing, and numbered if it is taken. */
  id?: string
  label?: string
  description?: string
  /** A function is called once the types are known. */
  params?: Record<string, unknown> | (() => Record<string, unknown>)
  children?: readonly NodeSketch[]
  position?: Vec2
  place: Place
}

export interface TreeSketch {
  /** Unique in the import. */
  name: string
  description?: string
  root: NodeSketch
  /** Branches that the root does not reach. */
  loose?: readonly NodeSketch[]
  keys?: Iterable<KeySketch>
  place: Place
}

export interface Translation {
  trees: readonly TreeSketch[]
  /** By default the first tree that no other uses. */
  main?: string
}
