import {
  type Arrival,
  type EntityMap,
  type Gaps,
  type KeptState,
  type PartState,
  SaveError,
  unpacked,
} from '../../src/engine/state/index.ts'
import { Lead, MEMORIES, NOBODY, type Noise, type PerceptionStore } from '../../src/navigation/senses/store.ts'
import { NO_SIDE, SIDES } from '../../src/navigation/senses/teams.ts'
import { StorePart } from '../store-part.ts'
import type { PerceptionWorld } from './component.ts'
import { checkFits, facultiesOf, noteTeamChange } from './follow.ts'
import { withTeams } from './older-saves.ts'

/** Saves store the arrays by these names. */
const PER_ENTITY = [
  'hasSenses',
  'sightRange',
  'closeRange',
  'leastCosine',
  'grace',
  'switchAt',
  'memory',
  'side',
  'prefabSide',
  'seen',
  'seenAt',
  'seenPlace',
  'remembered',
  'rememberedAt',
  'rememberedPlace',
  'lead',
  'leadPlace',
  'leadAt',
  'leadSide',
  'leadMaker',
  'turn',
] as const

const SILENCE: readonly Noise[] = []

function isNoise(noise: Partial<Noise> | null): boolean {
  const { u, v, height, radius, maker = 0, side = NO_SIDE } = noise ?? {}
  const isOfSomebody = [maker, side].every((each) => Number.isInteger(each) && each >= 0) && side < SIDES
  return isOfSomebody && [u, v, height, radius].every(Number.isFinite)
}

/** All of perception's state: teams, who is visible, what each knows, and the noises that have yet to be heard. */
export class PerceptionPart extends StorePart {
  constructor(
    world: object,
    name: string,
    private readonly senses: PerceptionStore,
  ) {
    super(world, name, senses, {
      each: Object.fromEntries(PER_ENTITY.map((name) => [name, senses[name]])),
      ofAnybody: ['side', 'prefabSide'],
      all: senses.common,
      tags: { visible: senses.Visible, teamed: senses.Teamed, noisy: senses.Noisy },
    })
    facultiesOf(world as PerceptionWorld)
  }

  override gather(): PartState {
    const { noises } = this.senses
    this.state.extra = noises.length > 0 ? noises.slice() : SILENCE
    return super.gather()
  }

  override adapt(saved: PartState, gaps: Gaps): PartState {
    const isOlder = saved.names.includes('each.seen') && !saved.names.includes('each.side')
    return super.adapt(isOlder ? withTeams(saved) : saved, gaps)
  }

  override check(state: KeptState, arrival: Arrival): void {
    if (!Array.isArray(state.extra) || !state.extra.every(isNoise))
      throw new SaveError('What was saved for "perception" does not fit it. It has no list of noises.')
    super.check(state, arrival)
    if (!arrival.entityMap) return
    const side = this.columnIn(state, 'side')
    for (const [old, eid] of arrival.entityMap) if (side[old]) checkFits(this.senses, eid)
  }

  override apply(state: KeptState, entityMap: EntityMap | undefined): boolean {
    const { senses } = this
    const hasChanged = super.apply(state, entityMap)
    senses.noises.length = 0
    if (state.extra !== SILENCE) for (const noise of state.extra as Noise[]) senses.noises.push(noise)
    if (entityMap) this.retarget(entityMap)
    else this.clearFrom(state.arrays[0].length)
    senses.targets.rebuild()
    senses.memories.rebuild()
    senses.makers.rebuild()
    senses.epoch = (senses.epoch + 1) & 0x3fffffff
    noteTeamChange(senses)
    return hasChanged
  }

  private columnIn({ arrays }: KeptState, name: string): ArrayLike<number> {
    return unpacked(arrays[this.state.names.indexOf(`each.${name}`)])
  }

  /** The rows that a smaller save lacks have been filled with zeros, but must hold `NOBODY`. */
  private clearFrom(eid: number): void {
    const { seen, leadMaker, remembered } = this.senses
    seen.fill(NOBODY, eid)
    leadMaker.fill(NOBODY, eid)
    remembered.fill(NOBODY, eid * MEMORIES)
  }

  private retarget(entityMap: EntityMap): void {
    const { senses } = this
    const { seen, hasSenses, lead, leadPlace, leadMaker, leadSide, seenPlace, remembered, noises } = senses
    for (const [at, noise] of noises.entries()) noises[at] = { ...noise, maker: entityMap.get(noise.maker ?? NOBODY) }
    for (let eid = 0; eid < seen.length; eid++) {
      const moved = (old: number): number => (hasSenses[eid] ? (entityMap.get(old) ?? NOBODY) : NOBODY)
      const hadTarget = hasSenses[eid] && seen[eid] !== NOBODY
      for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) remembered[row] = moved(remembered[row])
      leadMaker[eid] = moved(leadMaker[eid])
      seen[eid] = moved(seen[eid])
      if (!hadTarget || seen[eid] !== NOBODY) continue
      lead[eid] = Lead.LostSight
      leadMaker[eid] = NOBODY
      leadSide[eid] = NO_SIDE
      for (const axis of ['u', 'v', 'height'] as const) leadPlace[axis][eid] = seenPlace[axis][eid]
    }
  }
}
