import { parse } from 'devalue'
import type { Document } from '../../engine/base/index.ts'
import { pack, unpack, type Packing } from '../../engine/state/index.ts'
import { RecordingError } from './errors.ts'
import type { Checks, Fingerprint } from './fingerprints.ts'

/** Its magic is "HTRC". The saves in it are packed already. */
const RECORDING: Packing = {
  magic: 0x43525448,
  version: 1,
  noun: 'recording',
  maker: 'recorder.save',
  Refusal: RecordingError,
}

/** Recordings store all of this by these names. A document is its place in the file's `documents`. */
export interface StoredSegment {
  /** Only for the first, and for each cut. */
  state?: { save: Uint8Array; documents: number[]; reloads: number[][] }
  checks: Checks
  dts: Float64Array
  /** Each as devalue writes it. */
  inputs: string[]
  /** The places of the frames that threw. */
  threw: number[]
  /** Frame by frame, one for each name in `checks`. */
  hashes: Int32Array
  end?: Fingerprint | undefined
}

export interface StoredRecording {
  /** As devalue writes it. */
  setup: string
  start: number
  startTime: number
  /** Every revision, as JSON. */
  documents: string[]
  /** Those of the last tick. */
  latest: number[]
  segments: StoredSegment[]
}

export const encodeRecording = (stored: StoredRecording): Uint8Array<ArrayBuffer> => pack(RECORDING, stored)

export const decodeRecording = (bytes: Uint8Array | ArrayBuffer): StoredRecording =>
  unpack(RECORDING, bytes).content as StoredRecording

export interface RecordingFacts {
  /** What the recorder was given as `setup`. */
  setup: unknown
  firstTick: number
  lastTick: number
  seconds: number
  /** The trees as they were at the last tick. */
  documents: Document[]
}

/** What a saved recording says of itself. It needs no world. */
export function describeRecording(bytes: Uint8Array | ArrayBuffer): RecordingFacts {
  const { setup, start, documents, latest, segments } = decodeRecording(bytes)
  const dts = segments.flatMap((segment) => [...segment.dts])
  return {
    setup: parse(setup),
    firstTick: start,
    lastTick: start + dts.length,
    seconds: dts.reduce((sum, dt) => sum + dt, 0),
    documents: latest.map((place) => JSON.parse(documents[place]) as Document),
  }
}
