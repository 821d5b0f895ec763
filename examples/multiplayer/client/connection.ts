import { createSoADeserializer } from 'bitecs/serialization'
import { createBehaviorReceiver, ReplicationError, type BehaviorReceiver, type Document } from 'hordetree'
import { SOCKET_PATH, unpackFrame, type Point, type Pose, type Welcome } from '../protocol.ts'

const trees = Object.values(
  import.meta.glob<Document>('../../../trees/*.tree.json', { eager: true, import: 'default' }),
)

const FIRST_RETRY_MS = 500
const LONGEST_RETRY_MS = 4000

/** All that one connection has told this client. */
export interface View {
  welcome: Welcome
  pose: Pose
  receiver: BehaviorReceiver
  /** Bytes so far. */
  traffic: { poses: number; behaviors: number }
}

interface Listener {
  onFrame(view: View, entered: readonly number[]): void
  onLost(reason: string): void
}

/** Keeps a connection to the server. Each new one begins with a full state, so nothing is kept but the lookout. */
export class Connection {
  lookout: Point | undefined
  private socket: WebSocket
  private retryMs = FIRST_RETRY_MS

  constructor(private readonly listener: Listener) {
    this.socket = this.open()
  }

  lookFrom(point: Point): void {
    this.lookout = point
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(point))
  }

  drop(): void {
    this.socket.close()
  }

  private open(): WebSocket {
    const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`)
    socket.binaryType = 'arraybuffer'
    let takeFrame: (frame: ArrayBuffer) => void
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      try {
        if (typeof data === 'string') takeFrame = this.begin(JSON.parse(data) as Welcome)
        else takeFrame(data)
      } catch (error) {
        if (!(error instanceof ReplicationError)) throw error
        // Connecting again mends anything but a page that is older than the server.
        if (error.code === 'revision' || error.code === 'version')
          socket.onclose = () => this.listener.onLost('The server has changed. Reload the page.')
        socket.close()
      }
    }
    socket.onclose = () => {
      this.listener.onLost('Reconnecting…')
      setTimeout(() => (this.socket = this.open()), this.retryMs)
      this.retryMs = Math.min(LONGEST_RETRY_MS, 2 * this.retryMs)
    }
    return socket
  }

  private begin(welcome: Welcome): (frame: ArrayBuffer) => void {
    const column = (): Float32Array => new Float32Array(welcome.capacity)
    const view: View = {
      welcome,
      pose: { x: column(), z: column(), heading: column() },
      receiver: createBehaviorReceiver({ trees }),
      traffic: { poses: 0, behaviors: 0 },
    }
    const deserializePoses = createSoADeserializer([view.pose])
    this.lookFrom(this.lookout ?? welcome.lookout)
    return (frame) => {
      const { poses, behaviors } = unpackFrame(frame)
      const { entered } = view.receiver.apply(behaviors)
      deserializePoses(poses)
      view.traffic.poses += poses.byteLength
      view.traffic.behaviors += behaviors.length
      this.retryMs = FIRST_RETRY_MS
      this.listener.onFrame(view, entered)
    }
  }
}
