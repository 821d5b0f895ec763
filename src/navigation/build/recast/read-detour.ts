import { Detour, NavMeshQuery, type DetourMeshTile, type NavMesh as DetourMesh } from 'recast-navigation'
import { Spot } from '../../base/spot.ts'
import type { LinkEnds } from '../../mesh/links.ts'
import type { Survey } from '../../mesh/survey.ts'
import { FLOOR_NAME, WALL_NAME } from '../../mesh/areas.ts'

/** By Recast's area id. */
export type AreaNames = Readonly<Record<number, string>>

interface DetourPolygon {
  corners: number[]
  neighbourRefs: number[]
  triangles: number[]
  areaName: string
}

/** A polygon's corners say nothing of a hill between them. Recast's detail mesh does. */
function readTriangles(tile: DetourMeshTile, index: number): number[] {
  const polygon = tile.polys(index)
  const detail = tile.detailMeshes(index)
  const size = polygon.vertCount()
  const numbers: number[] = []
  for (let triangle = detail.triBase(); triangle < detail.triBase() + detail.triCount(); triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = tile.detailTris(triangle * 4 + corner)
      const coordinate = (axis: number): number =>
        vertex < size
          ? tile.verts(polygon.verts(vertex) * 3 + axis)
          : tile.detailVerts((detail.vertBase() + vertex - size) * 3 + axis)
      numbers.push(coordinate(0), coordinate(2), coordinate(1))
    }
  }
  return numbers
}

/** The low six bits are the area. */
const areaNameOf = (tile: DetourMeshTile, index: number, names: AreaNames): string =>
  names[tile.polys(index).areaAndType() & 0x3f] ?? FLOOR_NAME

const isOpen = (tile: DetourMeshTile, index: number, names: AreaNames): boolean =>
  tile.polys(index).flags() !== 0 && areaNameOf(tile, index, names) !== WALL_NAME

function readPolygon(tile: DetourMeshTile, index: number, names: AreaNames): DetourPolygon {
  const polygon = tile.polys(index)
  const corners = Array.from({ length: polygon.vertCount() }, (_, corner) => {
    const vertex = polygon.verts(corner) * 3
    return [tile.verts(vertex), tile.verts(vertex + 2)]
  }).flat()
  const neighbourRefs: number[] = []
  for (let link = polygon.firstLink(); link >>> 0 !== Detour.DT_NULL_LINK >>> 0; link = tile.links(link).next())
    neighbourRefs.push(tile.links(link).ref() >>> 0)
  return {
    corners,
    neighbourRefs: [...new Set(neighbourRefs)],
    triangles: readTriangles(tile, index),
    areaName: areaNameOf(tile, index, names),
  }
}

/** As in Detour, an end goes to the nearest polygon within the link's own radius, and a link that misses is left out. */
function readLinks(mesh: DetourMesh, tiles: DetourMeshTile[], names: AreaNames, kept: Map<number, number>): LinkEnds[] {
  const query = new NavMeshQuery(mesh)
  const links: LinkEnds[] = []
  for (const tile of tiles) {
    for (let index = 0; index < tile.header()!.offMeshConCount(); index++) {
      const link = tile.offMeshCons(index)
      if (!isOpen(tile, link.poly(), names)) continue
      const halfExtents = { x: link.rad(), y: tile.header()!.walkableClimb(), z: link.rad() }
      const [from, to] = [0, 3].map((at) => {
        const end = { x: link.pos(at), y: link.pos(at + 1), z: link.pos(at + 2) }
        const { nearestRef, nearestPoint } = query.findNearestPoly(end, { halfExtents })
        if (!kept.has(nearestRef >>> 0)) return undefined
        const spot = Spot.at(nearestPoint, 'y')
        return spot.distanceTo(Spot.at(end, 'y')) <= link.rad() ? spot : undefined
      })
      if (from && to) links.push({ from, to, oneWay: link.flags() === 0 })
    }
  }
  query.destroy()
  return links
}

/** Joins all the tiles into one mesh. Polygons without flags are left out, as in Detour. Undefined if none is left. */
export function readDetourMesh(mesh: DetourMesh, names: AreaNames = {}): Survey | undefined {
  const tiles = Array.from({ length: mesh.getMaxTiles() }, (_, index) => mesh.getTile(index)).filter((tile) =>
    tile.header(),
  )
  const found: DetourPolygon[] = []
  const indexOfRef = new Map<number, number>()
  for (const tile of tiles) {
    const firstRef = mesh.getPolyRefBase(tile) >>> 0
    for (let index = 0; index < tile.header()!.offMeshBase(); index++) {
      if (isOpen(tile, index, names)) indexOfRef.set(firstRef + index, found.push(readPolygon(tile, index, names)) - 1)
    }
  }
  if (found.length === 0) return undefined

  const header = tiles[0].header()!
  const areas = [...new Set([FLOOR_NAME, ...Object.values(names)])].filter((name) => name !== WALL_NAME)
  return {
    faces: found.map(({ corners, neighbourRefs, triangles, areaName }) => ({
      corners,
      neighbours: neighbourRefs.flatMap((ref) => indexOfRef.get(ref) ?? []),
      triangles,
      area: areas.indexOf(areaName),
    })),
    areas,
    links: readLinks(mesh, tiles, names, indexOfRef),
    agentRadius: header.walkableRadius(),
    cellSize: 1 / header.bvQuantFactor(),
  }
}
