import { Hash } from '../base/hash.ts'
import { LEAST_PACKED, PackedArray, type SavedArray } from './packed/packed-array.ts'
import { ARRAY_TYPES, type TypedArray } from './typed-array.ts'

// A file is a header, JSON, and the typed arrays that the JSON points at, each padded to eight bytes, little-endian.

/** A kind of binary file. */
export interface Packing {
  magic: number
  version: number
  /** Whether its larger arrays are written as `PackedArray`s. */
  packsArrays?: true
  /** What messages call such a file, and the function that makes one. */
  noun: string
  maker: string
  Refusal: new (message: string) => Error
}

/** The header's 32-bit words. */
const enum Word {
  Magic,
  Version,
  Length,
  Checksum,
  JsonLength,
  Count = 6,
}

interface ArrayPointer {
  $array: [type: keyof typeof ARRAY_TYPES, offset: number, length: number]
}

const padded = (length: number): number => Math.ceil(length / 8) * 8

function checksumOf(words: Uint32Array): number {
  const hash = new Hash()
  for (let index = 0; index < words.length; index++) if (index !== Word.Checksum) hash.word(words[index] | 0)
  return hash.value
}

/** `content` is JSON, but for its typed arrays. */
export function pack({ magic, version, packsArrays }: Packing, content: unknown): Uint8Array<ArrayBuffer> {
  const arrays: [offset: number, array: TypedArray][] = []
  let size = 0
  function pointerTo(array: TypedArray): ArrayPointer {
    const pointer: ArrayPointer = { $array: [array[Symbol.toStringTag], size, array.length] }
    arrays.push([size, array])
    size += padded(array.byteLength)
    return pointer
  }
  const text = JSON.stringify(content, function (this: Record<string, unknown>, key, value: unknown) {
    // Read from the holder, since a Node Buffer's `toJSON` has already replaced `value`.
    const array = this[key] as TypedArray
    if (!ArrayBuffer.isView(array)) return value
    if (!packsArrays || array.byteLength < LEAST_PACKED) return pointerTo(array)
    const saved = new PackedArray().pack(array).toSaved()
    return { $packed: { ...saved, data: pointerTo(saved.data), rest: pointerTo(saved.rest) } }
  })
  const json = new TextEncoder().encode(text)
  const start = Word.Count * 4 + padded(json.length)
  const bytes = new Uint8Array(start + size)
  const words = new Uint32Array(bytes.buffer)
  words.set([magic, version, bytes.length, 0, json.length])
  bytes.set(json, Word.Count * 4)
  for (const [offset, { buffer, byteOffset, byteLength }] of arrays)
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + offset)
  words[Word.Checksum] = checksumOf(words)
  return bytes
}

export function unpack(packing: Packing, given: Uint8Array | ArrayBuffer): { version: number; content: unknown } {
  const { magic, version, noun, maker, Refusal } = packing
  if (!(given instanceof Uint8Array || given instanceof ArrayBuffer))
    throw new TypeError(`A ${noun} is the Uint8Array that ${maker} returned.`)
  // A copy, so that the arrays in it are aligned.
  const { buffer, length } = new Uint8Array(new Uint8Array(given))
  const words = new Uint32Array(buffer, 0, length >> 2)
  if (words.length > 0 && words[Word.Magic] !== magic)
    throw new Refusal(`These bytes are no hordetree ${noun}. If they were ever stored as text, that has changed them.`)
  if (words[Word.Version] > version) {
    throw new Refusal(
      `The ${noun} is of version ${words[Word.Version]}, and this hordetree reads up to ${version}. Upgrade it.`,
    )
  }
  if (words.length < Word.Count) throw new Refusal(`The ${noun} is cut short: it has only ${length} bytes.`)
  if (length < words[Word.Length])
    throw new Refusal(`The ${noun} is cut short: it has ${length} bytes of ${words[Word.Length]}.`)
  if (length > words[Word.Length])
    throw new Refusal(`The ${noun} is damaged: it has ${length} bytes, but says that it has ${words[Word.Length]}.`)
  if (checksumOf(words) !== words[Word.Checksum]) throw new Refusal(`The ${noun} is damaged: its checksum is wrong.`)

  const start = Word.Count * 4 + padded(words[Word.JsonLength])
  const text = new TextDecoder().decode(new Uint8Array(buffer, Word.Count * 4, words[Word.JsonLength]))
  const content: unknown = JSON.parse(text, (_, value: (Partial<ArrayPointer> & { $packed?: SavedArray }) | null) => {
    if (value?.$packed) return PackedArray.fromSaved(value.$packed).unpack()
    if (!value?.$array) return value
    const [type, offset, count] = value.$array
    return new ARRAY_TYPES[type](buffer, start + offset, count)
  })
  return { version: words[Word.Version], content }
}
