import type { Vec3 } from '../../engine/index.ts'
import { Spot } from '../base/spot.ts'
import type { Mesh } from './mesh.ts'
import type { NavMeshPicture } from './nav-mesh.ts'
import type { Patch } from './patch.ts'

/** A picture whose polygons are worked out on demand. A patch never changes, so its drawing can be cached. */
export interface PatchedPicture extends Omit<NavMeshPicture, 'polygons'> {
  patches: Patch[]
  polygonsIn: (patch: Patch) => NavMeshPicture['polygons']
}

/** The patches that have polygons, in an order that does not depend on past changes. */
function patchesOf({ layout }: Mesh, sheet: number): Patch[] {
  const patches: Patch[] = []
  function visit(patch: Patch): void {
    if (patch.polygons.length > 0) patches.push(patch)
    if (!patch.first) return
    visit(patch.first)
    visit(patch.second!)
  }
  layout.carving.roots[sheet]!.forEach(visit)
  return patches
}

export const polygonsOf = (mesh: Mesh, sheet: number): number[] =>
  patchesOf(mesh, sheet).flatMap(({ polygons }) => polygons)

export function pictureOf(mesh: Mesh, sheet: number): PatchedPicture {
  const { ground, layout, surface, up } = mesh
  const { obstacles, links } = layout.state
  const pointAt = (u: number, v: number, height: number): Vec3 =>
    Object.assign(new Spot(), { u, v, height }).toPoint(up)
  return {
    patches: patchesOf(mesh, sheet),
    polygonsIn: ({ polygons }) =>
      polygons.map((polygon) => ({
        corners: surface.cornersOf(polygon).map((corner) => corner.toPoint(up)),
        area: ground.blueprint.areas[surface.polygons.area[polygon]],
        isBlocked: surface.polygons.isCovered[polygon] === 1,
      })),
    obstacles: obstacles.map(([id]) => {
      const { corners, breakCost, above } = layout.holes.get(id)!
      const bottom = above + ground.agentHeight
      return { id, corners: [0, 2, 4, 6].map((at) => pointAt(corners[at], corners[at + 1], bottom)), breakCost }
    }),
    links: links.map(([id, { from, to, oneWay }]) => ({
      id,
      from: ground.spotAt(from).toPoint(up),
      to: ground.spotAt(to).toPoint(up),
      oneWay: Boolean(oneWay),
    })),
  }
}
