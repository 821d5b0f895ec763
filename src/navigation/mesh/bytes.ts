import { pack, unpack, type Packing } from '../../engine/state/index.ts'
import { fromStored } from './areas.ts'
import type { Blueprint } from './ground.ts'
import type { LayoutState } from './layout-state.ts'

// The bytes hold what a mesh is made from, not its polygons, so that a later version may cut those in another way.

/** The magic number spells "HTNM". */
const MESH: Packing = { magic: 0x4d4e5448, version: 1, noun: 'navmesh', maker: 'toBytes', Refusal: Error }

/** Lists of numbers, end to end. */
interface Lists {
  lengths: Int32Array
  values: Float32Array | Float64Array
}

function joined(lists: readonly (readonly number[])[]): Lists {
  const values = Float64Array.from(lists.flat())
  const fitsSingles = values.every((value) => value === Math.fround(value))
  return {
    lengths: Int32Array.from(lists, ({ length }) => length),
    values: fitsSingles ? new Float32Array(values) : values,
  }
}

function parted({ lengths, values }: Lists): number[][] {
  let end = 0
  return Array.from(lengths, (length) => [...values.subarray(end, (end += length))])
}

const FACE_LISTS = ['corners', 'neighbours', 'triangles'] as const

type StoredFaces = Record<(typeof FACE_LISTS)[number], Lists> & { areas: Uint8Array }

/** A level with heights has its `faces` here, and none in the blueprint. */
interface Content {
  blueprint: Blueprint
  faces?: StoredFaces
  state: LayoutState
}

export function encodeMesh(blueprint: Blueprint, state: LayoutState): Uint8Array<ArrayBuffer> {
  const { level } = blueprint
  if (!('faces' in level)) return pack(MESH, { blueprint, state })
  const [corners, neighbours, triangles] = FACE_LISTS.map((name) => joined(level.faces.map((face) => face[name])))
  const faces = { corners, neighbours, triangles, areas: Uint8Array.from(level.faces, ({ area }) => area) }
  return pack(MESH, { blueprint: { ...blueprint, level: { ...level, faces: [] } }, faces, state })
}

export function decodeMesh(bytes: Uint8Array | ArrayBuffer): { blueprint: Blueprint; state: LayoutState } {
  const { blueprint, faces, state } = unpack(MESH, bytes).content as Content
  blueprint.costs = fromStored(blueprint.costs)
  if (faces && 'faces' in blueprint.level) {
    const [corners, neighbours, triangles] = FACE_LISTS.map((name) => parted(faces[name]))
    blueprint.level.faces = Array.from(faces.areas, (area, at) => ({
      corners: corners[at],
      neighbours: neighbours[at],
      triangles: triangles[at],
      area,
    }))
  }
  return { blueprint, state }
}
