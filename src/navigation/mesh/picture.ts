import type { Vec3 } from '../../engine/index.ts'
import { Spot } from '../base/spot.ts'
import type { Patch } from './carving.ts'
import type { Mesh } from './mesh.ts'
import type { NavMeshPicture } from './nav-mesh.ts'

/** In an order that depends only on what there is now. */
export function polygonsOf({ layout }: Mesh, sheet: number): number[] {
  const inPatch = ({ halves, polygons }: Patch): number[] => [...polygons, ...halves.flatMap(inPatch)]
  return layout.carving.roots[sheet]!.flatMap(inPatch)
}

export function pictureOf(mesh: Mesh, sheet: number): NavMeshPicture {
  const { ground, layout, surface, up } = mesh
  const { obstacles, links } = layout.state
  const pointAt = (u: number, v: number, height: number): Vec3 =>
    Object.assign(new Spot(), { u, v, height }).toPoint(up)
  return {
    polygons: polygonsOf(mesh, sheet).map((polygon) => ({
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
