import { importNavMesh, init, NavMesh as DetourMesh } from 'recast-navigation'
import { checkOptions, isRecord, quote } from '../../../engine/base/index.ts'
import type { UpAxis } from '../../base/spot.ts'
import type { NavMesh } from '../../mesh/nav-mesh.ts'
import type { Survey } from '../../mesh/survey.ts'
import { meshFromSurvey } from '../from-survey.ts'
import { checkMeshOptions, MESH_OPTIONS, settingsFor, type MeshOptions } from '../mesh-options.ts'
import type { OccluderOptions } from '../occluders.ts'
import { readDetourMesh, type AreaNames } from './read-detour.ts'

export interface BakedNavMeshOptions extends MeshOptions, OccluderOptions {
  /** The game's up axis, "y" by default. Detour's is always y, so with "z" its y and z are swapped. */
  up?: UpAxis
  /** How far agents keep from obstacles. By default, the radius that the mesh was baked for. */
  agentRadius?: number
  /** Points further apart in height are on different storeys. 2 m by default. */
  agentHeight?: number
  /** Names for Recast's area ids. Any other id is "floor". Polygons named "wall" are left out. */
  areas?: AreaNames
}

const FILE = { magic: 0x4d534554, version: 1, headerBytes: 40 }
const TILE = { magic: 0x444e4156, version: 7, prefixBytes: 8, headerBytes: 100 }
/** Where a tile's header counts each kind of record, and the bytes that one takes. */
const TILE_RECORDS = { 24: 32, 28: 12, 32: 12, 36: 12, 40: 12, 44: 4, 48: 16, 52: 36 }

/** Detour trusts the sizes in a file, and would read past the end of one that is cut short. */
function checkFraming(bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const numberAt = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : NaN)
  if (numberAt(0) !== FILE.magic || numberAt(4) !== FILE.version) {
    throw new Error(
      'These bytes are no navmesh from exportNavMesh. For a tile cache, pass the navMesh that importTileCache gives.',
    )
  }
  let at = FILE.headerBytes
  // Negated, so that a count that is itself cut off, and so NaN, enters the loop and is reported.
  for (let tile = 0; !(tile >= numberAt(8)); tile++) {
    const start = at + TILE.prefixBytes
    at = start + numberAt(at + 4)
    if (!(at <= bytes.length)) throw new Error(`The baked navmesh is cut short, in tile ${tile + 1}.`)
    const counted = Object.entries(TILE_RECORDS).map(([place, size]) => numberAt(start + Number(place)) * size)
    const end = counted.reduce((sum, size) => sum + size, start + TILE.headerBytes)
    if (numberAt(start) !== TILE.magic || numberAt(start + 4) !== TILE.version || !(end <= at))
      throw new Error(`Tile ${tile + 1} of the baked navmesh is damaged, or is from another version of Detour.`)
  }
}

function checkAreaNames(names: unknown): void {
  if (!isRecord(names))
    throw new TypeError(`"areas" gives names to Recast's area ids, as in { 1: "mud" }, not ${quote(names)}.`)
  for (const [id, name] of Object.entries(names)) {
    if (!/^([1-5]?\d|6[0-3])$/.test(id))
      throw new RangeError(`"areas" has the key ${quote(id)}, but Recast's area ids are 0 to 63.`)
    if (typeof name !== 'string' || name === '') throw new TypeError(`areas[${id}] must be a name, not ${quote(name)}.`)
  }
}

async function read(baked: Uint8Array | ArrayBuffer | DetourMesh, names: AreaNames): Promise<Survey | undefined> {
  if (baked instanceof DetourMesh) return readDetourMesh(baked, names)
  if (!(baked instanceof Uint8Array || baked instanceof ArrayBuffer))
    throw new TypeError("A baked navmesh is recast-navigation's NavMesh, or the bytes from its exportNavMesh.")
  const bytes = new Uint8Array(baked)
  checkFraming(bytes)
  await init()
  const { navMesh } = importNavMesh(bytes)
  try {
    return readDetourMesh(navMesh, names)
  } finally {
    navMesh.destroy()
  }
}

/** Makes a mesh from one that recast-navigation has baked, of one tile or many, with its off-mesh links. */
export async function loadNavMesh(
  baked: Uint8Array | ArrayBuffer | DetourMesh,
  options: BakedNavMeshOptions = {},
): Promise<NavMesh> {
  checkOptions('loadNavMesh', options, [...MESH_OPTIONS, 'agentHeight', 'areas', 'occluders'])
  const { areas = {} } = options
  const givenRadius = checkMeshOptions(options)
  checkAreaNames(areas)
  const survey = await read(baked, areas)
  if (!survey)
    throw new Error('The baked navmesh has no polygon with flags that is not a "wall", so there is nowhere to walk.')
  return meshFromSurvey(survey, settingsFor('triangles', options, givenRadius ?? survey.agentRadius))
}
