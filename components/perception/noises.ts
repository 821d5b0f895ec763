import { addComponent } from 'bitecs'
import { checkOptions } from '../../src/engine/base/index.ts'
import { checkRange } from '../../src/navigation/base/amounts.ts'
import type { Point } from '../../src/navigation/base/spot.ts'
import { NO_SIDE, sideOf } from '../../src/navigation/senses/teams.ts'
import type { PerceptionWorld } from './component.ts'
import { facultiesOf, indexOfEntity } from './follow.ts'
import { sideOfTeam } from './teams.ts'

export interface NoiseOptions {
  /** The entity that makes the noise. It does not hear the noise itself. */
  maker?: number
  /** The team that the noise belongs to. By default the maker's. */
  team?: number
}

/**
 * Makes a noise. All entities with senses within `radius` hear it, even through walls, when the perception system next
 * runs.
 */
export function makeNoise(world: PerceptionWorld, point: Point, radius: number, options: NoiseOptions = {}): void {
  checkOptions('makeNoise', options, ['maker', 'team'])
  const { senses, navigation } = facultiesOf(world)
  const { u, v, height } = navigation.navMesh.ground.spotAt(point)
  checkRange('radius', radius)
  const maker = options.maker === undefined ? undefined : indexOfEntity(world, options.maker, 'to make a noise')
  const makersSide = maker === undefined ? NO_SIDE : sideOf(senses, maker)
  const side = options.team === undefined ? makersSide : sideOfTeam(options.team)
  if (options.maker !== undefined) addComponent(world, options.maker, senses.Noisy)
  // Finite, so that a save can hold it.
  senses.noises.push({ u, v, height, radius: Math.min(radius, Number.MAX_VALUE), maker, side })
}
