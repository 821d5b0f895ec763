// A navigator keeps the names of its polygons, since their numbers change with the mesh and differ between worlds.
import { NO_POLYGON, type SpotColumns } from '../base/spot.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import { standOn, type NavigationStore } from './store.ts'

function lookUp(store: NavigationStore, eid: number, name: number, polygon: number, places: SpotColumns): number {
  const { surface, locator } = store.navMesh
  const names = surface.polygons.name
  if (name === NO_NAME) return NO_POLYGON
  if (polygon !== NO_POLYGON && polygon < names.length && names[polygon] === name) return polygon
  return locator.findNamed(places.load(eid, store.scratch.from), store.sheet[eid], name)
}

/** Updates the number of the polygon that a navigator stands on. False if no polygon has its name any more. */
export function findPolygon(store: NavigationStore, eid: number): boolean {
  const { polygon, polygonName, placed } = store
  return (polygon[eid] = lookUp(store, eid, polygonName[eid], polygon[eid], placed)) !== NO_POLYGON
}

export function findDestination(store: NavigationStore, eid: number): boolean {
  const { destinationPolygon: polygon, destinationName, destination } = store
  return (polygon[eid] = lookUp(store, eid, destinationName[eid], polygon[eid], destination)) !== NO_POLYGON
}

/** The areas' speed factors may differ from those at the time of the save. */
function takeSpeedOfArea(store: NavigationStore, eid: number): void {
  const saved = store.speedFactor[eid]
  standOn(store, eid, store.polygon[eid])
  if (store.speedFactor[eid] !== saved) store.coast[eid] = 0
}

/** Works out the columns that saves leave out: sheets and polygon numbers. */
export function findAll(store: NavigationStore): void {
  const { navMesh, radius, tariff, tariffs, sheet, travel } = store
  const usual = navMesh.sheetFor(0, tariffs.all[0])
  const smallest = Math.fround(navMesh.ground.agentRadius)
  store.pathLength.fill(Infinity)
  for (let eid = 0; eid < store.capacity; eid++) {
    const isUsual = tariff[eid] === 0 && radius[eid] <= smallest
    sheet[eid] = isUsual ? usual : navMesh.sheetFor(radius[eid], tariffs.all[tariff[eid]])
    if (findPolygon(store, eid)) takeSpeedOfArea(store, eid)
    if (travel[eid] >= Travel.Queued) findDestination(store, eid)
  }
}
