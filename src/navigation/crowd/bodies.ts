import { quote } from '../../engine/base/index.ts'
import { checkAmount, checkFlag } from '../base/amounts.ts'
import { NOBODY } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { checkFactors, type AreaFactors } from '../mesh/areas.ts'
import { USUAL_RADIUS } from '../mesh/ground.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { giveOrder, isBlocked, replan } from './orders.ts'
import { forgetPlace, QUIRK_STEP, type NavigationStore } from './store.ts'
import { forgetCompany } from './together/formations.ts'

export interface NavigatorOptions {
  /**
   * The radius of its body, which also decides the gaps that it fits through. By default, four fifths of the mesh's
   * agent radius, or 0.4 m if that is 0.
   */
  radius?: number
  /**
   * By default 1 for a radius of 0.4 m, growing with the radius squared. A navigator cannot push another that is twice
   * as heavy or more.
   */
  mass?: number
  /** Whether other navigators, or `pushNavigator`, can move it. True by default. */
  pushable?: boolean
  /** The collision layers that it is in, as a 32-bit mask. 1 by default. */
  layers?: number
  /**
   * The layers that it collides with, all by default. Two navigators collide if each is in a layer that the other
   * collides with.
   */
  collidesWith?: number
  /** The most that its velocity can change, in units a second squared. No limit by default. */
  acceleration?: number
  /** The fastest that it turns, in radians a second. With a limit, it moves only in the direction that it faces. */
  turnRate?: number
  /** For a game with its own physics: navigation writes the `velocity`, and only reads the position. */
  velocityOnly?: boolean
  /**
   * Whether it flies straight to its goal, over walls and obstacles. By default it then collides only with other
   * flyers.
   */
  flies?: boolean
  /** Its own cost factors for areas, which override the mesh's. Infinity keeps it out of an area. */
  costs?: AreaFactors
  /** Whether its paths may lead through obstacles that can be broken. True by default. */
  breaks?: boolean
}

export const NAVIGATOR_OPTIONS = [
  'radius',
  'mass',
  'pushable',
  'layers',
  'collidesWith',
  'acceleration',
  'turnRate',
  'velocityOnly',
  'flies',
  'costs',
  'breaks',
] as const

/** A 32-bit float could round anything smaller to 0. */
const LEAST_AMOUNT = 1e-30

export function usualMass({ navMesh }: NavigationStore, radius: number): number {
  const size = radius / (USUAL_RADIUS * navMesh.unitsPerMetre)
  return Math.max(LEAST_AMOUNT, size * size)
}

function checkPositive(name: string, value: number): void {
  if (typeof value !== 'number' || !(value >= LEAST_AMOUNT))
    throw new RangeError(`"${name}" must be a number above 0, not ${quote(value)}.`)
}

function checkMask(name: string, mask: number): void {
  if (!Number.isInteger(mask) || (mask !== (mask | 0) && mask !== mask >>> 0))
    throw new RangeError(`"${name}" must be a mask of up to 32 bits, such as 0b101, not ${quote(mask)}.`)
}

export function checkBody({ navMesh }: NavigationStore, options: NavigatorOptions): void {
  if (options.costs !== undefined) checkFactors('costs', options.costs, navMesh.ground.blueprint.areas)
  if (options.radius !== undefined) checkAmount('radius', options.radius)
  // Not a loop, because reading a property by a variable name is slow, and a wave adds thousands of navigators.
  if (options.mass !== undefined) checkPositive('mass', options.mass)
  if (options.acceleration !== undefined) checkPositive('acceleration', options.acceleration)
  if (options.turnRate !== undefined) checkPositive('turnRate', options.turnRate)
  if (options.mass !== undefined) checkAmount('mass', options.mass)
  if (options.layers !== undefined) checkMask('layers', options.layers)
  if (options.collidesWith !== undefined) checkMask('collidesWith', options.collidesWith)
  if (options.pushable !== undefined) checkFlag('pushable', options.pushable)
  if (options.velocityOnly !== undefined) checkFlag('velocityOnly', options.velocityOnly)
  if (options.flies !== undefined) checkFlag('flies', options.flies)
  if (options.breaks !== undefined) checkFlag('breaks', options.breaks)
}

/** A blocked navigator still has its order, and may now have a better path. */
function planAgain(store: NavigationStore, eid: number): void {
  if (store.travel[eid] >= Travel.Unplanned || isBlocked(store, eid)) replan(store, eid)
}

function setTariff(store: NavigationStore, eid: number, { costs, breaks }: NavigatorOptions): void {
  const { tariff, tariffs } = store
  const old = tariffs.all[tariff[eid]]
  const { state } = tariffs
  const number = tariffs.numberFor(costs ?? old.own, Boolean(breaks ?? old.breaks), tariff)
  // The number may be reused from another tariff, whose cached searches no longer apply.
  if (tariffs.state !== state) store.pathFinder.forgetTariff(number)
  if (number !== tariff[eid]) planAgain(store, eid)
  tariff[eid] = number
}

/** After a change of radius or of barred areas, moves the navigator to the sheet that fits, and has it plan again. */
function chooseSheet(store: NavigationStore, eid: number): void {
  const sheet = store.navMesh.sheetFor(store.radius[eid], store.tariffs.all[store.tariff[eid]])
  if (sheet === store.sheet[eid]) return
  store.sheet[eid] = sheet
  forgetPlace(store, eid)
  store.paths.clear(eid)
  planAgain(store, eid)
}

/** The last layer, which flyers have to themselves by default. */
const AIR = 1 << 31

/** Switches between the default layers for the ground and the air, but keeps layers that the game has chosen. */
function setFlight(store: NavigationStore, eid: number, flies: boolean): void {
  const { layers, ignoredLayers } = store
  if (store.flies[eid] === +flies) return
  store.flies[eid] = +flies
  if (layers[eid] === (flies ? 1 : AIR)) layers[eid] = flies ? AIR : 1
  if (ignoredLayers[eid] === (flies ? 0 : ~AIR)) ignoredLayers[eid] = flies ? ~AIR : 0
  store.crossing[eid] = NO_CROSSING
  store.wanted.height[eid] = 0
  forgetPlace(store, eid)
  store.paths.clear(eid)
  planAgain(store, eid)
}

/** Sets the options that are given. A radius without a mass also sets the default mass for that radius. */
export function shapeBody(store: NavigationStore, eid: number, options: NavigatorOptions): void {
  const { radius, mass, pushable, layers, collidesWith, acceleration, turnRate, velocityOnly } = options
  if (options.costs !== undefined || options.breaks !== undefined) setTariff(store, eid, options)
  if (options.flies !== undefined) setFlight(store, eid, Boolean(options.flies))
  const limitOf = (value: number): number => (Math.fround(value) < Infinity ? value : 0)
  if (radius !== undefined) store.mass[eid] = usualMass(store, (store.radius[eid] = radius))
  if (mass !== undefined) store.mass[eid] = mass
  if (pushable !== undefined) store.isPushable[eid] = Number(pushable)
  if (layers !== undefined) store.layers[eid] = layers
  if (collidesWith !== undefined) store.ignoredLayers[eid] = ~collidesWith
  if (acceleration !== undefined) store.acceleration[eid] = limitOf(acceleration)
  if (turnRate !== undefined) store.turnRate[eid] = limitOf(turnRate)
  if (velocityOnly !== undefined) store.isVelocityOnly[eid] = Number(velocityOnly)
  chooseSheet(store, eid)
  if (!store.isPushable[eid]) store.knockU[eid] = store.knockV[eid] = 0
  store.stance[eid] &= ~Stance.HasLooked
  store.coast[eid] = 0
  store.bodyChanges++
  store.wake(eid)
}

export const bodyOf = (store: NavigationStore, eid: number): Required<NavigatorOptions> => ({
  radius: store.radius[eid],
  mass: store.mass[eid],
  pushable: store.isPushable[eid] === 1,
  layers: store.layers[eid],
  collidesWith: ~store.ignoredLayers[eid],
  acceleration: store.acceleration[eid] || Infinity,
  turnRate: store.turnRate[eid] || Infinity,
  velocityOnly: store.isVelocityOnly[eid] === 1,
  flies: store.flies[eid] === 1,
  costs: store.tariffs.all[store.tariff[eid]].own,
  breaks: store.tariffs.all[store.tariff[eid]].breaks,
})

/** Makes a navigator with the default options, and clears what an earlier entity with its id left behind. */
export function resetNavigator(store: NavigationStore, eid: number): void {
  forgetCompany(store, eid)
  store.tariff[eid] = store.blockedBy[eid] = store.orderedSpeed[eid] = store.flies[eid] = 0
  shapeBody(store, eid, {
    radius: store.navMesh.ground.bodyRadius,
    pushable: true,
    layers: 1,
    collidesWith: -1,
    acceleration: Infinity,
    turnRate: Infinity,
    velocityOnly: false,
  })
  store.quirk[eid] = store.counters.navigators++ * QUIRK_STEP
  store.heading[eid] = store.directionU[eid] = store.directionV[eid] = 0
  store.wanted.u[eid] = store.wanted.v[eid] = store.wanted.height[eid] = 0
  store.stance[eid] = store.heldUp[eid] = store.knockU[eid] = store.knockV[eid] = 0
  store.sidestepU[eid] = store.sidestepV[eid] = 0
  // So that it does not seem to share a goal with another navigator.
  store.goal.u[eid] = store.plannedGoal.u[eid] = Infinity
  store.quarry[eid] = NOBODY
  forgetPlace(store, eid)
  store.crossing[eid] = NO_CROSSING
  giveOrder(store, eid, Travel.Idle)
}

/**
 * Clears a removed navigator, so that others no longer wait behind its body, or head for the end of its link to meet
 * it.
 */
export function dropNavigator(store: NavigationStore, eid: number): void {
  forgetCompany(store, eid)
  store.radius[eid] = store.tariff[eid] = store.blockedBy[eid] = store.flies[eid] = 0
  store.crossing[eid] = NO_CROSSING
  forgetPlace(store, eid)
  giveOrder(store, eid, Travel.Idle)
}
