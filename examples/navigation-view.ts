import { query } from 'bitecs'
import type { NavigationWorld } from 'hordetree/navigation'
import { createNavigationView, type NavigationView } from 'hordetree/pixi'
import type { Application } from 'pixi.js'

export function showNavigation(app: Application, world: NavigationWorld): NavigationView {
  const view = createNavigationView(world, { parent: app.stage })
  app.ticker.add(() => view.update(query(world, [world.navigation])))
  return view
}
