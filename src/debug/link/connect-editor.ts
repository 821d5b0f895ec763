import { checkOptions, quote } from '../../engine/base/index.ts'
import { runtimeOf } from '../../engine/runtime/index.ts'
import { attachDebugger } from '../attach.ts'
import { GameFiles, type GameTrees } from './game-files.ts'
import { Line } from './line.ts'
import { LOBBY, newId, type LobbyMessage } from './protocol.ts'
import { Session } from './session.ts'

export interface EditorOptions {
  /** What the editor calls this world, where there are several. */
  name?: string
  /** The game stops its own systems while `isPaused`, so the Vite plugin need not hold its frames. */
  handlesPause?: boolean
  /** For an editor that has no server, and so no files. */
  trees?: GameTrees
}

export interface EditorLink {
  /** Hears of the first editor that attaches, and of the last that leaves. Returns a function that ends that. */
  onOpenChange(listener: (isOpen: boolean) => void): () => void
  /** Closes the link, and so lets go of every editor. */
  disconnect(): void
}

const LINKS = new WeakMap<object, Link>()
let linkCount = 0

/** It keeps its world alive only while an editor is attached. */
export class Link implements EditorLink {
  /** The Vite plugin reads `handlesPause` here. */
  options: EditorOptions = {}
  private readonly id = newId()
  private readonly ordinal = ++linkCount
  private readonly lobby = new BroadcastChannel(LOBBY)
  private readonly lines = new Set<Line>()
  private readonly listeners = new Set<(isOpen: boolean) => void>()
  private files: GameFiles | undefined

  constructor(private readonly reference: WeakRef<object>) {
    // In Node an open channel keeps the process alive.
    ;(this.lobby as { unref?(): void }).unref?.()
    this.lobby.addEventListener('message', ({ data }: MessageEvent<LobbyMessage>) => {
      const world = reference.deref()
      if (!world) this.disconnect()
      else if (data.kind === 'who') this.offer(world)
      else if (data.kind === 'join' && data.game === this.id) this.admit(world, data.line)
    })
  }

  onOpenChange(listener: (isOpen: boolean) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  disconnect(): void {
    this.lobby.close()
    for (const line of this.lines) line.close()
    const world = this.reference.deref()
    if (world && LINKS.get(world) === this) LINKS.delete(world)
  }

  offer(world: object): void {
    const { order } = runtimeOf(world).roster
    const page = globalThis.document ? performance.timeOrigin : undefined
    const place = page === undefined ? 'Worker' : document.title || 'Game'
    const name = this.options.name ?? (this.ordinal > 1 ? `${place}, world ${this.ordinal}` : place)
    const agents = order.reduce((sum, { pool }) => sum + pool.count, 0)
    this.lobby.postMessage({ kind: 'offer', offer: { id: this.id, name, page, agents } } satisfies LobbyMessage)
  }

  private admit(world: object, name: string): void {
    const debug = attachDebugger(world)
    const line = new Line(name)
    const session = new Session(
      world,
      debug,
      () => this.ownFiles(),
      (kind) => line.send({ kind }),
    )
    const setOpen = (isOpen: boolean): void => {
      attachDebugger(world).watchCrowd(isOpen)
      for (const listener of this.listeners) listener(isOpen)
    }
    void line.serve(session, () => {
      // If the game has detached it, nothing is left to take back.
      if (attachDebugger(world) === debug) session.end()
      this.lines.delete(line)
      if (this.lines.size === 0) setOpen(false)
    })
    if (this.lines.add(line).size === 1) setOpen(true)
  }

  private ownFiles(): GameFiles {
    const { trees } = this.options
    if (!trees) throw new Error('The game has given the editor no trees. Pass "trees" to connectEditor.')
    return (this.files ??= new GameFiles(trees))
  }
}

/**
 * Lets editors on the same origin find this world and debug it. Until one does, the game does no work for it.
 * A world has one link: a further call adds to its options.
 */
export function connectEditor(world: object, options: EditorOptions = {}): EditorLink {
  runtimeOf(world)
  checkOptions('connectEditor', options, ['name', 'handlesPause', 'trees'])
  if (options.trees && !Array.isArray(options.trees.documents))
    throw new TypeError(`"trees" must be { documents, nodes }, not ${quote(options.trees)}.`)
  const link = LINKS.get(world) ?? new Link(new WeakRef(world))
  LINKS.set(world, link)
  link.options = { ...link.options, ...options }
  link.offer(world)
  return link
}
