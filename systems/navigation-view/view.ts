import { hasComponent } from 'bitecs'
import { Container } from 'pixi.js'
import { indexIn } from '../../components/bitecs/adapter.ts'
import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { getLink, getPath } from '../../components/navigation/navigators.ts'
import { checkFields, checkOptions, quote } from '../../src/engine/base/index.ts'
import { checkAmount } from '../../src/navigation/base/amounts.ts'
import { Spot } from '../../src/navigation/base/spot.ts'
import { circle, fromAbove } from './figures.ts'
import { Lines } from './layer.ts'
import { LevelLayers } from './level-layers.ts'

export interface NavigationViewOptions {
  /** The container to add the view to, in the level's units. With `up: "y"`, its y is the ground's z. */
  parent: Container
  /** The radius of navigator whose mesh is shown. The smallest by default. */
  radius?: number
  /** By area: its colour, as 0xRRGGBB. */
  tints?: Readonly<Record<string, number>>
}

export interface NavigationView {
  /** Holds all that the view draws. While this is not `visible`, `update` does nothing. */
  readonly container: Container
  /** The radius of navigator whose mesh is shown. It can be changed at any time. */
  radius: number
  /**
   * Call this in each frame, with the entities whose bodies and paths are to be shown. It skips any that is not a
   * navigator.
   */
  update(entities?: Iterable<number>): void
  /** Takes the view off the stage, and frees its buffers. Destroying its parent with the children does the same. */
  destroy(): void
}

const PATH_TINT = 0xffffff

function checkTints(tints: NonNullable<NavigationViewOptions['tints']>, areas: readonly string[]): void {
  checkFields('"tints"', tints, areas)
  for (const [area, tint] of Object.entries(tints)) {
    if (tint !== (tint & 0xffffff))
      throw new RangeError(`The tint of ${quote(area)} must be a number such as 0xff8800, not ${quote(tint)}.`)
  }
}

function addPaths(lines: Lines, world: NavigationWorld, entities: Iterable<number>): void {
  const store = navigationOf(world)
  const spot = new Spot()
  for (const eid of entities) {
    if (!hasComponent(world, eid, store)) continue
    const index = indexIn(world, eid)
    const { u, v } = store.position.load(index, spot)
    // An entity at NaN would spoil the bounds of all the lines.
    if (!Number.isFinite(u + v)) continue
    const link = getLink(world, eid)
    lines.addRing(circle(u, v, store.radius[index]))
    lines.addLine([u, v, ...fromAbove([...(link ? [link.to] : []), ...getPath(world, eid)], store.navMesh.up)])
  }
}

/** Draws a world's navmesh from above, with its areas, obstacles and links, and the paths of chosen navigators. */
export function createNavigationView(world: NavigationWorld, options: NavigationViewOptions): NavigationView {
  checkOptions('createNavigationView', options, ['parent', 'radius', 'tints'])
  const { navMesh } = navigationOf(world)
  const { parent, radius = 0, tints = {} } = options
  if (!parent) throw new TypeError('createNavigationView needs "parent".')
  checkAmount('radius', radius)
  checkTints(tints, navMesh.areas)

  const container = parent.addChild(new Container({ label: 'navigation', eventMode: 'none' }))
  const level = new LevelLayers(container, navMesh, tints)
  const paths = new Lines(container, PATH_TINT)
  let drawn: { revision: number; radius: number } | undefined

  const view: NavigationView = {
    container,
    radius,
    update(entities = []) {
      if (container.destroyed || !container.visible) return
      if (typeof entities?.[Symbol.iterator] !== 'function')
        throw new TypeError(`A navigation view's update takes a list of entities, not ${quote(entities)}.`)
      if (drawn?.revision !== navMesh.revision || drawn.radius !== view.radius) {
        level.draw(navMesh.patchedPicture(view.radius))
        drawn = { revision: navMesh.revision, radius: view.radius }
      }
      addPaths(paths, world, entities)
      paths.show()
    },
    destroy: () => container.destroy({ children: true }),
  }
  return view
}
