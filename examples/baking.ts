import { navMeshFromBytes, navMeshFromPlan } from 'hordetree/navigation'

// In a build script. Any mesh will do, one that Recast has built too.
const built = navMeshFromPlan(
  {
    floor: { x: 0, y: 0, width: 20, height: 10 },
    walls: [{ x: 9.5, y: 0, width: 1, height: 7 }],
    zones: [{ area: 'mud', shape: { x: 12, y: 0, width: 4, height: 10 } }],
  },
  { costs: { mud: 3 } },
)
const bytes = built.toBytes() // write these to a file

// In the game, with the bytes of that file.
const navMesh = navMeshFromBytes(bytes)
console.log(navMesh.areaAt({ x: 14, y: 5 })) // mud
