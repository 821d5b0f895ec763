import { addComponent } from 'bitecs'
import { checkOptions, cos } from '../../src/engine/base/index.ts'
import { checkRange } from '../../src/navigation/base/amounts.ts'
import type { PerceptionWorld } from './component.ts'
import { checkFits, facultiesOf, indexOfEntity, resetSenses } from './follow.ts'

export interface SensesOptions {
  /** How far it sees. 15 m by default. */
  sightRange?: number
  /** The full angle of view, in degrees. By default 120 for a navigator, and 360 for a building or any other entity. */
  fieldOfView?: number
  /** Within this distance it sees all round, whatever its field of view. 2 m by default. */
  closeRange?: number
  /** How long a target that has gone out of sight still counts as seen. 0.75 s by default. */
  grace?: number
  /**
   * It switches to a foe that is nearer than this share of its target's distance. By default 0.7, or 0 (never) without
   * a team.
   */
  switchAt?: number
  /** How long it remembers a foe that it no longer sees. 10 s by default. */
  memory?: number
}

const SENSES_OPTIONS = ['sightRange', 'closeRange', 'grace', 'switchAt', 'memory', 'fieldOfView'] as const

/** Lets an entity see and hear. It needs only a position. */
export function addSenses(world: PerceptionWorld, eid: number, options: SensesOptions = {}): void {
  checkOptions('addSenses', options, SENSES_OPTIONS)
  const faculties = facultiesOf(world)
  const { senses } = faculties
  const index = indexOfEntity(world, eid, 'to give senses to')
  checkFits(senses, index)
  // Not a loop, because reading a property by a variable name is slow, and a wave adds thousands of entities.
  const { sightRange, closeRange, grace, switchAt, memory, fieldOfView } = options
  if (sightRange !== undefined) checkRange('sightRange', sightRange)
  if (closeRange !== undefined) checkRange('closeRange', closeRange)
  if (grace !== undefined) checkRange('grace', grace)
  if (switchAt !== undefined) checkRange('switchAt', switchAt)
  if (memory !== undefined) checkRange('memory', memory)
  if (fieldOfView !== undefined) checkRange('fieldOfView', fieldOfView)
  if (switchAt !== undefined && switchAt > 1)
    throw new RangeError(`"switchAt" must be a share of the distance, from 0 to 1, not ${switchAt}.`)
  addComponent(world, eid, senses)
  resetSenses(faculties, index)
  if (sightRange !== undefined) senses.sightRange[index] = sightRange
  if (closeRange !== undefined) senses.closeRange[index] = closeRange
  if (grace !== undefined) senses.grace[index] = grace
  if (switchAt !== undefined) senses.switchAt[index] = switchAt
  if (memory !== undefined) senses.memory[index] = memory
  if (fieldOfView !== undefined)
    senses.leastCosine[index] = fieldOfView >= 360 ? -Infinity : cos((fieldOfView * Math.PI) / 360)
}
