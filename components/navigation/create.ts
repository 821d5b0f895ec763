import { PART } from '../../src/engine/snapshot/parts.ts'
import { Mesh, type NavMesh } from '../../src/navigation/nav-mesh.ts'
import type { Positions } from '../../src/navigation/spot.ts'
import { NavigationPart } from './part.ts'
import { createStore, type Navigation } from './store.ts'

export interface NavigationOptions {
  navMesh: NavMesh
  /** The game's own arrays, which navigation reads and writes. */
  position: Positions
  /** One more than the highest entity id. The length of the position arrays by default. */
  capacity?: number
}

/** Makes the component for one world. Put it on the world as `navigation`. */
export function createNavigation({ navMesh, position, capacity = position.x.length }: NavigationOptions): Navigation {
  if (!(navMesh instanceof Mesh)) throw new TypeError('"navMesh" must be what buildNavMesh or loadNavMesh resolves to.')
  if (!(Number.isInteger(capacity) && capacity > 0))
    throw new RangeError('Give "capacity", one more than the highest entity id, or position arrays of that length.')
  if (!position.z && navMesh.up === 'y')
    throw new TypeError('Positions without z need a navmesh that was built with up: "z".')
  navMesh.refresh()
  const store = createStore(navMesh, position, capacity)
  return Object.assign(store, { [PART]: (world: object) => new NavigationPart(world, store) })
}
