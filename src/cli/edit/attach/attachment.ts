import type { GameOffer } from '../../../debug/link/protocol.ts'
import { messageOf } from '../../../engine/base/index.ts'
import type { NodeSummary } from '../../../engine/compiler/index.ts'
import type { TreeFolder } from '../tree-folder.ts'
import { AttachedGame } from './attached-game.ts'
import { FolderEdits } from './folder-edits.ts'

const LOOK_EVERY_MS = 150
/** A huge folder is looked through less often, so that it takes a tenth of the time at most. */
const REST_FACTOR = 10

/** The games that `--attach` has found. It sends them the folder's edits, and gathers what they say for the page. */
export class Attachment {
  private readonly games = new Map<string, AttachedGame>()
  /** They outlast their game, so that the palette stays as it is through a restart. */
  private readonly types = new Map<string, NodeSummary>()
  private readonly edits: FolderEdits
  private ownFaults: string[] = []
  private said = { places: new Set<string>(), faults: new Set<string>() }

  constructor(
    folder: TreeFolder,
    private readonly findAddresses: () => string[],
    private readonly say: (news: string) => void,
  ) {
    this.edits = new FolderEdits(folder)
  }

  /** Worlds with agents come first, as a page begins with the first. */
  get offers(): GameOffer[] {
    const all = [...this.games.values()].flatMap(({ offers }) => offers)
    return all.sort((a, b) => Math.sign(b.agents) - Math.sign(a.agents))
  }

  get faults(): string[] {
    return [...new Set([...this.ownFaults, ...[...this.games.values()].flatMap(({ faults }) => faults)])]
  }

  /** Undefined until a game has run a tree. */
  get nodes(): NodeSummary[] | undefined {
    if (this.types.size === 0) return undefined
    return [...this.types.values()].sort((a, b) => Number(a.isBuiltIn) - Number(b.isBuiltIn))
  }

  addressOf(world: string): string | undefined {
    return [...this.games.values()].find(({ offers }) => offers.some(({ id }) => id === world))?.address
  }

  /** Goes on for as long as the process does. */
  follow(): void {
    const start = performance.now()
    try {
      this.findGames()
      this.edits.look()
      this.ownFaults = []
    } catch (error) {
      this.ownFaults = [messageOf(error)]
    }
    for (const game of this.games.values()) void game.refresh(this.edits.files)
    this.sayNews()
    setTimeout(() => this.follow(), LOOK_EVERY_MS + (performance.now() - start) * REST_FACTOR).unref()
  }

  private findGames(): void {
    const addresses = this.findAddresses()
    for (const [address, game] of this.games) {
      if (game.isAttached || addresses.includes(address)) continue
      game.close()
      this.games.delete(address)
    }
    for (const address of addresses)
      if (!this.games.has(address)) this.games.set(address, new AttachedGame(address, (nodes) => this.learn(nodes)))
  }

  /** A node of the game's hides the built-in one of its name, though only some of its trees have it. */
  private learn(nodes: readonly NodeSummary[]): void {
    for (const node of nodes) if (!node.isBuiltIn || !this.types.has(node.type)) this.types.set(node.type, node)
  }

  private sayNews(): void {
    const places = new Set([...this.games.values()].flatMap(({ isAttached, place }) => (isAttached ? place : [])))
    const faults = new Set(this.faults)
    for (const place of this.said.places) if (!places.has(place)) this.say(`The game at ${place} has gone.`)
    for (const place of places) if (!this.said.places.has(place)) this.say(`Attached to the game at ${place}.`)
    for (const fault of faults) if (!this.said.faults.has(fault)) this.say(fault)
    this.said = { places, faults }
  }
}
