import { decodeMesh } from '../mesh/bytes.ts'
import { Ground } from '../mesh/ground.ts'
import { Layout } from '../mesh/layout.ts'
import { Mesh } from '../mesh/mesh.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'

/** Restores a mesh from the bytes that its `toBytes` gave. */
export function navMeshFromBytes(bytes: Uint8Array | ArrayBuffer): NavMesh {
  const { blueprint, state } = decodeMesh(bytes)
  const layout = new Layout(new Ground(blueprint))
  layout.restore(state)
  return Mesh.of(layout)
}
