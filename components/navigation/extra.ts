import { isRecord } from '../../src/engine/base/index.ts'
import type { BuildingsState } from '../../src/navigation/crowd/buildings.ts'
import { unseenChanges, type Changes } from '../../src/navigation/crowd/mesh-changes.ts'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import type { TariffState } from '../../src/navigation/crowd/tariffs.ts'
import type { Formation } from '../../src/navigation/crowd/together/formations.ts'
import type { RecordsState } from '../../src/navigation/crowd/together/records.ts'
import type { Ground } from '../../src/navigation/mesh/ground.ts'
import { checkState, type LayoutState } from '../../src/navigation/mesh/layout-state.ts'
import { isSoundFormation } from './company.ts'

/** What a save holds of navigation beside its arrays. Each field is left out if it is empty. */
export interface Extra extends LayoutState {
  /**
   * Mesh changes that the navigators have not caught up with. Catching up before a save would make saving change the
   * game.
   */
  unseen?: Changes
  chart?: LayoutState
  tariffs?: readonly TariffState[]
  buildings?: BuildingsState
  formations?: RecordsState<Formation>
  routes?: RecordsState<readonly number[]>
}

const unlessEmpty = <List extends readonly unknown[]>(list: List): List | undefined =>
  list.length > 0 ? list : undefined

/** Most worlds have only their layout, and then this allocates nothing. */
export function extraOf(store: NavigationStore): Extra {
  const { state } = store.navMesh.layout
  const unseen = unseenChanges(store)
  const chart = store.pathFinder.chart.state
  const tariffs = unlessEmpty(store.tariffs.state)
  const buildings = unlessEmpty(store.buildings.state)
  const formations = unlessEmpty(store.formations.state)
  const routes = unlessEmpty(store.routes.state)
  return unseen || chart || tariffs || buildings || formations || routes
    ? { ...state, unseen, chart, tariffs, buildings, formations, routes }
    : state
}

function checkList<Item>(name: string, list: readonly Item[] | undefined, isSound: (item: Item) => boolean): void {
  if (list !== undefined && !(Array.isArray(list) && list.every((item: Item) => item && isSound(item))))
    throw new TypeError(`Its list of ${name} is damaged.`)
}

export function checkExtra(extra: Extra | undefined, ground: Ground): void {
  checkState(extra, ground)
  const { unseen, chart, tariffs, buildings, formations, routes } = extra!
  if (chart !== undefined) checkState(chart, ground)
  if (unseen !== 'everywhere') checkList('changes', unseen, ({ u, v, radius }) => Number.isFinite(u + v + radius))
  checkList('costs', tariffs, (tariff) => isRecord(tariff[0]))
  checkList('buildings', buildings, (building) => Number.isInteger(building[0]) && Number.isInteger(building[1]))
  checkList('formations', formations, isSoundFormation)
  checkList(
    'routes',
    routes,
    ([eid, route]) => Number.isInteger(eid) && route.length % 3 === 0 && route.every(Number.isFinite),
  )
}
