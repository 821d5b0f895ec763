import type { GameOffer } from '../../../debug/link/protocol.ts'
import { socketWire } from '../../../debug/link/socket-wire.ts'
import { GameLine } from '../../../editor/debugger/link/game-line.ts'
import { messageOf } from '../../../engine/base/index.ts'
import type { NodeSummary } from '../../../engine/compiler/index.ts'
import type { GameProcess } from '../../../server/game-process.ts'
import type { FolderFile } from '../../../server/live-edits.ts'
import { dial } from './address.ts'

/** The command's line to whatever game listens at one address. It dials again for as long as none does. */
export class AttachedGame {
  isAttached = false
  offers: GameOffer[] = []
  faults: string[] = []
  /** Without the token, so it is fit to show. */
  readonly place: string
  private line: GameLine<GameProcess> | undefined
  private sent: readonly FolderFile[] | undefined
  private isAsking = false

  constructor(
    readonly address: string,
    private readonly onNodes: (nodes: NodeSummary[]) => void,
  ) {
    this.place = new URL(address).host
  }

  /** A game that does not answer, as at a breakpoint of Node's own, is not asked again until it has. */
  async refresh(files: FolderFile[]): Promise<void> {
    const line = (this.line ??= this.connect())
    if (!this.isAttached || this.isAsking) return
    this.isAsking = true
    try {
      const { offers, nodes, faults } = await line.call('report', files === this.sent ? undefined : files)
      Object.assign(this, { offers, faults, sent: files })
      if (nodes) this.onNodes(nodes)
    } catch (error) {
      if (this.isAttached) this.faults = [messageOf(error)]
    } finally {
      this.isAsking = false
    }
  }

  close(): void {
    this.line?.close()
  }

  private connect(): GameLine<GameProcess> {
    const socket = dial(this.address)
    let faults: string[] = []
    socket.on('unexpected-response', (_, { statusCode }) => {
      faults = [
        statusCode === 401
          ? `The game at ${this.place} refuses the token. Give --attach the address that the game has now.`
          : `What listens at ${this.place} is not a game's listener: it answered with ${statusCode}.`,
      ]
      socket.terminate()
    })
    return new GameLine(socketWire(socket), (event) => {
      if (event === 'ready') Object.assign(this, { isAttached: true, faults: [] })
      if (event === 'gone')
        Object.assign(this, { isAttached: false, offers: [], faults, line: undefined, sent: undefined })
    })
  }
}
