import { Hash } from '../../base/hash.ts'
import { ByteReader, type ByteWriter } from './bytes.ts'
import { refuseMalformed, ReplicationError } from './replication-error.ts'

// A message is a header, records, and a checksum of both. Every version must keep the first byte and the checksum.

const VERSION = 1
const CHECKSUM_BYTES = 4

export interface Header {
  /** Counts a sender's messages, through restarts. */
  sequence: number
  /** The checksum of the message that this one changes, which tells streams apart. Undefined for a full state. */
  follows: number | undefined
}

/** A record begins with a uint: one of these, plus `OPS` times its subject. */
export const enum Op {
  /** A name and a revision. Later records mean a tree by its place among these. It has no subject. */
  Tree,
  /** The subject is a tree. Then come the changes to its shared keys. */
  Shared,
  /** The subject is a tree. Then come a group, and the changes to its keys. */
  Group,
  /** From here on the subject is an agent's index, less the last such index, zigzagged. Then come the changes to its row. */
  Change,
  /** An entity that is new to the client, even if its index is not. Then come a tree, and the changes to a blank row. */
  Enter,
  /** Like Enter, for an entity that the client knows. */
  Swap,
  Leave,
  /** Like Enter, for an entity whose id is not its index. The id comes first, as a word. */
  EnterAs,
}

export const OPS = 8

/**
 * Ends the records if the sender has positions. A full state goes on with their precision. Then each agent that moved
 * has a uint, of four bits for what changed and its index as in a record, a difference for each axis, and a heading.
 */
export const POSES_TAG = Op.Tree + OPS
export const HEADING_STEPS = 256

export function checksumOf(bytes: Uint8Array, length: number): number {
  const hash = new Hash()
  for (let index = 0; index < length; index++) hash.word(bytes[index])
  return hash.value
}

export function beginMessage(writer: ByteWriter, { sequence, follows }: Header): void {
  writer.length = 0
  writer.byte((VERSION << 1) | Number(follows !== undefined))
  writer.uint(sequence)
  if (follows !== undefined) writer.word(follows)
}

export function endMessage(writer: ByteWriter): { bytes: Uint8Array<ArrayBuffer>; checksum: number } {
  const checksum = checksumOf(writer.bytes, writer.length)
  writer.word(checksum)
  return { bytes: writer.bytes.slice(0, writer.length), checksum }
}

export function openMessage(given: Uint8Array | ArrayBuffer): Header & { checksum: number; records: ByteReader } {
  if (!(given instanceof Uint8Array || given instanceof ArrayBuffer))
    throw new TypeError('A message is a Uint8Array or an ArrayBuffer. Set a WebSocket\'s binaryType to "arraybuffer".')
  const bytes = given instanceof Uint8Array ? given : new Uint8Array(given)
  const end = Math.max(0, bytes.length - CHECKSUM_BYTES)
  const checksum = new ByteReader(bytes.subarray(end)).word()
  if (checksum !== checksumOf(bytes, end)) refuseMalformed('its checksum is wrong, so it was cut short or changed')
  const records = new ByteReader(bytes.subarray(0, end))
  const first = records.byte()
  if (first >> 1 !== VERSION) {
    const text = `The message is of version ${first >> 1}, and this hordetree reads version ${VERSION}.`
    throw new ReplicationError('version', text)
  }
  return { sequence: records.uint(), follows: first & 1 ? records.word() : undefined, checksum, records }
}
