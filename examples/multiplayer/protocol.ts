// The server sends one `Welcome` as JSON, and then binary frames. A client sends a `Point` as JSON to move its lookout.

export const SOCKET_PATH = '/socket'

export interface Point {
  x: number
  z: number
}

export interface Welcome {
  size: number
  walls: readonly (readonly [x: number, z: number, width: number, depth: number])[]
  /** A client is told only of the enemies within `sight` metres of its lookout. */
  lookout: Point
  sight: number
  /** Every entity id is below this. */
  capacity: number
}

/** The component that bitECS's serializers carry. Both ends index it by the server's entity ids. */
export type Pose = Record<'x' | 'z' | 'heading', Float32Array>

const LENGTH_BYTES = 4

/** Both in one frame, so that a client never has an enemy without its position. */
export function packFrame(poses: ArrayBuffer, behaviors: Uint8Array): Uint8Array {
  const frame = new Uint8Array(LENGTH_BYTES + poses.byteLength + behaviors.length)
  new DataView(frame.buffer).setUint32(0, poses.byteLength)
  frame.set(new Uint8Array(poses), LENGTH_BYTES)
  frame.set(behaviors, LENGTH_BYTES + poses.byteLength)
  return frame
}

export function unpackFrame(frame: ArrayBuffer): { poses: ArrayBuffer; behaviors: Uint8Array } {
  const end = LENGTH_BYTES + new DataView(frame).getUint32(0)
  return { poses: frame.slice(LENGTH_BYTES, end), behaviors: new Uint8Array(frame, end) }
}
