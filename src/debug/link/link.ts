import { runtimeOf } from '../../engine/runtime/index.ts'
import { attachDebugger } from '../attach.ts'
import { GameFiles, type GameTrees } from './game-files.ts'
import { Line } from './line.ts'
import type { PickingOptions } from './picking.ts'
import { newId, type GameOffer } from './protocol.ts'
import { Session } from './session.ts'
import type { Wire } from './wire.ts'

export interface EditorOptions {
  /** What the editor calls this world, where there are several. */
  name?: string
  /** The game stops its own systems while `isPaused`, so the Vite plugin need not hold its frames. */
  handlesPause?: boolean
  /** For an editor that has no server, and so no files. */
  trees?: GameTrees
  /** Lets the editor fill in points and routes by clicks in the game. */
  picking?: PickingOptions
  /** Values that the editor offers, by the names of params, such as `{ area: navMesh.areas, team: [0, 1] }`. */
  suggestions?: Readonly<Record<string, readonly (string | number)[]>>
}

export interface EditorLink {
  /** Hears of the first editor that attaches, and of the last that leaves. Returns a function that ends that. */
  onOpenChange(listener: (isOpen: boolean) => void): () => void
  /** Closes the link, and so lets go of every editor. */
  disconnect(): void
}

const LINKS = new WeakMap<object, Link>()
let linkCount = 0

/** A world's editors, however they came. It keeps its world alive only while one is attached. */
export class Link implements EditorLink {
  /** The Vite plugin reads `handlesPause` here. */
  options: EditorOptions = {}
  readonly id = newId()
  /** What ends each way in which editors find it. */
  readonly withdrawals = new Set<() => void>()
  private readonly ordinal = ++linkCount
  private readonly lines = new Set<Line>()
  private readonly listeners = new Set<(isOpen: boolean) => void>()
  private files: GameFiles | undefined

  constructor(private readonly reference: WeakRef<object>) {}

  /** Undefined once the game has let go of it. */
  get world(): object | undefined {
    return this.reference.deref()
  }

  onOpenChange(listener: (isOpen: boolean) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  disconnect(): void {
    for (const withdraw of this.withdrawals) withdraw()
    for (const line of this.lines) line.close()
    const { world } = this
    if (world && LINKS.get(world) === this) LINKS.delete(world)
  }

  /** A world with no name of its own is called after the `place` where it runs. */
  offer(world: object, place: string, page?: number): GameOffer {
    const name = this.options.name ?? (this.ordinal > 1 ? `${place}, world ${this.ordinal}` : place)
    const agents = runtimeOf(world).roster.order.reduce((sum, { pool }) => sum + pool.count, 0)
    return { id: this.id, name, page, agents }
  }

  admit(world: object, wire: Wire): Line {
    const debug = attachDebugger(world)
    const line = new Line(wire)
    const session = new Session(
      world,
      debug,
      () => this.ownFiles(),
      () => this.options,
      (kind) => line.send({ kind }),
    )
    const setOpen = (isOpen: boolean): void => {
      attachDebugger(world).watchCrowd(isOpen)
      for (const listener of this.listeners) listener(isOpen)
    }
    const leave = (): void => {
      // A room may be closed by one of its own leaves, and the debugger cannot be used in a tick.
      if (runtimeOf(world).isBusy) return queueMicrotask(leave)
      // If the game has detached it, nothing is left to take back.
      if (attachDebugger(world) === debug) session.end()
      this.lines.delete(line)
      if (this.lines.size === 0) setOpen(false)
    }
    void line.serve(session, leave)
    if (this.lines.add(line).size === 1) setOpen(true)
    return line
  }

  private ownFiles(): GameFiles {
    const { trees } = this.options
    if (!trees) throw new Error('The game has given the editor no trees. Pass "trees" to connectEditor.')
    return (this.files ??= new GameFiles(trees))
  }
}

/** A world has one link: a further call adds to its options. */
export function linkOf(world: object, options: EditorOptions): Link {
  const link = LINKS.get(world) ?? new Link(new WeakRef(world))
  LINKS.set(world, link)
  link.options = { ...link.options, ...options }
  return link
}
