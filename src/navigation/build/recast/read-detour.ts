import { Detour, type DetourMeshTile, type NavMesh as DetourMesh } from 'recast-navigation'
import { Spot } from '../../base/spot.ts'
import type { LinkEnds } from '../../mesh/links.ts'
import type { Survey } from '../../mesh/survey.ts'

interface DetourPolygon {
  corners: number[]
  neighbourRefs: number[]
  triangles: number[]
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

function readPolygon(tile: DetourMeshTile, index: number): DetourPolygon {
  const polygon = tile.polys(index)
  const corners = Array.from({ length: polygon.vertCount() }, (_, corner) => {
    const vertex = polygon.verts(corner) * 3
    return [tile.verts(vertex), tile.verts(vertex + 2)]
  }).flat()
  const neighbourRefs: number[] = []
  for (let link = polygon.firstLink(); link >>> 0 !== Detour.DT_NULL_LINK >>> 0; link = tile.links(link).next())
    neighbourRefs.push(tile.links(link).ref() >>> 0)
  return { corners, neighbourRefs: [...new Set(neighbourRefs)], triangles: readTriangles(tile, index) }
}

function readLinks(tile: DetourMeshTile): LinkEnds[] {
  return Array.from({ length: tile.header()!.offMeshConCount() }, (_, index) => tile.offMeshCons(index))
    .filter((link) => tile.polys(link.poly()).flags() !== 0)
    .map((link) => {
      const [from, to] = [0, 3].map((at) => Spot.at({ x: link.pos(at), y: link.pos(at + 1), z: link.pos(at + 2) }, 'y'))
      return { from, to, oneWay: link.flags() === 0 }
    })
}

/** Joins all the tiles into one mesh. Polygons without flags are left out, as in Detour. Undefined if none is left. */
export function readDetourMesh(mesh: DetourMesh): Survey | undefined {
  const tiles = Array.from({ length: mesh.getMaxTiles() }, (_, index) => mesh.getTile(index)).filter((tile) =>
    tile.header(),
  )
  const found: DetourPolygon[] = []
  const indexOfRef = new Map<number, number>()
  for (const tile of tiles) {
    const firstRef = mesh.getPolyRefBase(tile) >>> 0
    for (let index = 0; index < tile.header()!.offMeshBase(); index++) {
      if (tile.polys(index).flags() !== 0) indexOfRef.set(firstRef + index, found.push(readPolygon(tile, index)) - 1)
    }
  }
  if (found.length === 0) return undefined

  const header = tiles[0].header()!
  return {
    faces: found.map(({ corners, neighbourRefs, triangles }) => ({
      corners,
      neighbours: neighbourRefs.flatMap((ref) => indexOfRef.get(ref) ?? []),
      triangles,
      area: 0,
    })),
    areas: ['floor'],
    links: tiles.flatMap(readLinks),
    agentRadius: header.walkableRadius(),
    cellSize: 1 / header.bvQuantFactor(),
  }
}
