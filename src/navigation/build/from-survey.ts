import { listAreas } from '../mesh/areas.ts'
import { Mesh } from '../mesh/mesh.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import type { Survey } from '../mesh/survey.ts'
import { layoutOf, type MeshSettings } from './mesh-options.ts'

export function meshFromSurvey({ faces, areas: names, links, ...rest }: Survey, settings: MeshSettings): NavMesh {
  const areas = listAreas(names)
  const numbers = names.map((name) => areas.indexOf(name))
  const layout = layoutOf(
    { ...rest, faces: faces.map((face) => ({ ...face, area: numbers[face.area] })) },
    areas,
    settings,
  )
  for (const link of links) layout.addLink(link)
  return Mesh.of(layout)
}
