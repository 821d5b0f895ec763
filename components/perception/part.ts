import type { EntityMap, PartState } from '../../src/engine/snapshot/parts.ts'
import { SaveError } from '../../src/engine/snapshot/save-file.ts'
import { membersOf, type Members } from '../members.ts'
import { Lead, NOBODY, type Noise, type PerceptionStore } from './store.ts'
import { StorePart } from '../store-part.ts'

/** Saves store the arrays by these names. */
const PER_ENTITY = [
  'hasSenses',
  'sightRange',
  'closeRange',
  'leastCosine',
  'grace',
  'seen',
  'seenAt',
  'seenPlace',
  'lead',
  'leadPlace',
] as const

const SILENCE: readonly Noise[] = []

const isNoise = (noise: Partial<Noise> | null): boolean =>
  [noise?.u, noise?.v, noise?.height, noise?.radius].every(Number.isFinite)

function mappedFlags(flags: ArrayLike<number>, entityMap: EntityMap): number[] {
  const mapped: number[] = []
  for (const [old, eid] of entityMap) mapped[eid] = flags[old]
  return mapped
}

/** All of perception's state: who sees whom, who is visible, and the noises that have yet to be heard. */
export class PerceptionPart extends StorePart {
  private readonly visible: Members

  constructor(
    world: object,
    private readonly senses: PerceptionStore,
  ) {
    super(world, 'perception', senses, {
      each: Object.fromEntries(PER_ENTITY.map((name) => [name, senses[name]])),
      all: senses.progress,
    })
    this.visible = membersOf(world, senses.Visible)
    this.names.push('visible')
  }

  override gather(): PartState {
    const { noises } = this.senses
    this.state.extra = noises.length > 0 ? noises.slice() : SILENCE
    this.state.arrays[this.names.length - 1] = this.visible.flags
    return super.gather()
  }

  override check(state: PartState, entityMap: EntityMap | undefined): void {
    if (!Array.isArray(state.extra) || !state.extra.every(isNoise))
      throw new SaveError('What was saved for "perception" does not fit it. It has no list of noises.')
    super.check(state, entityMap)
  }

  override apply(state: PartState, entityMap: EntityMap | undefined): boolean {
    const { noises } = this.senses
    const visible = state.arrays[this.names.length - 1]
    const isSightChanged = this.visible.restore(entityMap ? mappedFlags(visible, entityMap) : visible)
    const hasChanged = super.apply(state, entityMap)
    if (entityMap) this.retarget(entityMap)
    noises.length = 0
    if (state.extra !== SILENCE) for (const noise of state.extra as Noise[]) noises.push(noise)
    return hasChanged || isSightChanged
  }

  private retarget(entityMap: EntityMap): void {
    const { seen, hasSenses, lead, leadPlace, seenPlace } = this.senses
    for (let eid = 0; eid < seen.length; eid++) {
      const target = hasSenses[eid] ? seen[eid] : NOBODY
      seen[eid] = entityMap.get(target) ?? NOBODY
      if (target === NOBODY || seen[eid] !== NOBODY) continue
      lead[eid] = Lead.LostSight
      for (const axis of ['u', 'v', 'height'] as const) leadPlace[axis][eid] = seenPlace[axis][eid]
    }
  }
}
