import { type Arrival, type EntityMap, type PartState, SaveError } from '../../src/engine/state/index.ts'
import { Lead, NOBODY, type Noise, type PerceptionStore } from '../../src/navigation/senses/store.ts'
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

/** All of perception's state: who sees whom, who is visible, and the noises that have yet to be heard. */
export class PerceptionPart extends StorePart {
  constructor(
    world: object,
    name: string,
    private readonly senses: PerceptionStore,
  ) {
    super(world, name, senses, {
      each: Object.fromEntries(PER_ENTITY.map((name) => [name, senses[name]])),
      all: senses.progress,
      tags: { visible: senses.Visible },
    })
  }

  override gather(): PartState {
    const { noises } = this.senses
    this.state.extra = noises.length > 0 ? noises.slice() : SILENCE
    return super.gather()
  }

  override check(state: PartState, arrival: Arrival): void {
    if (!Array.isArray(state.extra) || !state.extra.every(isNoise))
      throw new SaveError('What was saved for "perception" does not fit it. It has no list of noises.')
    super.check(state, arrival)
  }

  override apply(state: PartState, entityMap: EntityMap | undefined): boolean {
    const { noises } = this.senses
    const hasChanged = super.apply(state, entityMap)
    if (entityMap) this.retarget(entityMap)
    noises.length = 0
    if (state.extra !== SILENCE) for (const noise of state.extra as Noise[]) noises.push(noise)
    return hasChanged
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
