import { pack, unpack, type Packing } from './packing.ts'

/** The bytes are not a save that can be loaded here. The world has not been changed. */
export class SaveError extends Error {
  override readonly name = 'SaveError'
}

/** The magic number spells "HTSV". Version 3 has the content of version 2, with its arrays packed. */
const SAVE: Packing = {
  magic: 0x56535448,
  version: 3,
  packsArrays: true,
  noun: 'save',
  maker: 'saveBehaviors',
  Refusal: SaveError,
}

export const encodeSave = (content: unknown): Uint8Array<ArrayBuffer> => pack(SAVE, content)

export const decodeSave = (bytes: Uint8Array | ArrayBuffer): { version: number; content: unknown } =>
  unpack(SAVE, bytes)
