import { entityExists } from 'bitecs'
import { withRoomFor, runtimeOf } from '../src/engine/runtime/index.ts'
import { isRecord, quote, Hash } from '../src/engine/base/index.ts'
import {
  arraysNamed,
  PART,
  Stage,
  type Arrival,
  type Gaps,
  type Observers,
  type Part,
  type PartState,
  type TypedArray,
} from '../src/engine/state/index.ts'
import { createKindReader } from './bitecs/kinds.ts'
import { livesOf, type Lives } from './bitecs/lives.ts'
import { shieldOf } from './bitecs/observers.ts'
import { replaceEntities } from './bitecs/replace-entities.ts'
import { membersOf, type Members } from './members.ts'

/** The places of the arrays in this part's state. The first three make a `Census`. */
const enum At {
  Counts,
  Ids,
  Stamps,
  FirstComponent,
}

const CENSUS = ['(counts)', '(ids)', '(stamps)']
/** By id. With these a load tells the saved entities from others in another run of the game. */
const FOR_SAVES = ['(generations)', '(kinds)', '(agents)']

const arrayNamed = ({ names, arrays }: PartState, name: string): TypedArray | undefined => arrays[names.indexOf(name)]

const idsInUse = (state: PartState): TypedArray =>
  arrayNamed(state, '(ids)')!.subarray(0, arrayNamed(state, '(counts)')![0])

class EntityPart implements Part {
  readonly stage = Stage.Entities
  readonly observers: Observers
  private readonly lives: Lives
  private readonly listed: string[]
  private readonly members: Members[]
  private readonly state: PartState & { arrays: TypedArray[] }
  /** While entities are put back: the stamps of those that stay, and the components of any that observers remove. */
  private staying: TypedArray | undefined
  private readonly fallen = new Map<number, object[]>()

  constructor(
    private readonly world: object,
    private readonly name: string,
    private readonly components: Readonly<Record<string, object>>,
  ) {
    this.lives = livesOf(world)
    this.listed = Object.keys(components)
    this.members = Object.values(components).map((component) => membersOf(world, component))
    const arrays = [new Int32Array(2), new Int32Array(64)]
    this.state = { names: [...CENSUS, ...this.listed], arrays, extra: this.lives.launch }
    const shield = shieldOf(world)
    this.observers = {
      mute: () => shield.mute(),
      release: () => {
        this.lives.onLeaving = this.staying = undefined
        if (this.fallen.size > 0) this.fallen.clear()
        return shield.release()
      },
    }
  }

  gather(isForSave = false): PartState {
    const { lives, state, members } = this
    const { arrays } = state
    const { entityIndex, entityComponents } = lives.internals
    const { dense, aliveCount } = entityIndex
    const isShared = aliveCount !== entityComponents.size
    const ids = (arrays[At.Ids] = withRoomFor(arrays[At.Ids] as Int32Array, dense.length))
    let count = 0
    for (let at = 0; at < aliveCount; at++)
      if (!isShared || lives.exists(dense[at])) lives.stampOf((ids[count++] = dense[at]))
    arrays[At.Counts][0] = count
    for (let at = aliveCount; at < dense.length; at++) ids[count++] = dense[at]
    arrays[At.Counts][1] = count
    ids.fill(0, count)
    arrays[At.Stamps] = lives.stamps
    for (let at = 0; at < members.length; at++) arrays[At.FirstComponent + at] = members[at].flags
    return isForSave ? this.withKinds(state) : state
  }

  hash(): number {
    const [[alive, total], ids] = this.gather().arrays
    const hash = new Hash().word(alive).rows(ids, total)
    // A sum, since the order of the list is no state.
    return this.members.reduce(
      (sum, { flags }, at) => (sum + new Hash().text(this.listed[at]).rows(flags, flags.length).value) | 0,
      hash.value,
    )
  }

  adapt(saved: PartState, gaps: Gaps): PartState {
    const listedOnly = saved.names.filter((name) => !CENSUS.includes(name) && !FOR_SAVES.includes(name))
    const components = {
      names: listedOnly,
      arrays: listedOnly.map((name) => arrayNamed(saved, name)!),
      extra: undefined,
    }
    const flags = arraysNamed(this.listed, components, this.name, gaps)
    const stamps = saved.extra === this.lives.launch ? arrayNamed(saved, '(stamps)')! : this.recognise(saved, flags)
    return {
      names: [...CENSUS, ...this.listed.filter((_, at) => flags[at])],
      arrays: [
        arrayNamed(saved, '(counts)')!,
        arrayNamed(saved, '(ids)')!,
        stamps,
        ...flags.filter((each) => each !== undefined),
      ],
      extra: saved.extra,
    }
  }

  check({ arrays }: PartState, { entityMap }: Arrival): void {
    if (entityMap)
      throw new TypeError('entityState brings entities back under their own ids, so it cannot go with "entityMap".')
    const { internals, exists, freeIds } = this.lives
    freeIds.settle()
    if (internals.entityIndex.aliveCount === internals.entityComponents.size) return
    for (let at = 0; at < arrays[At.Counts][0]; at++) {
      const eid = arrays[At.Ids][at]
      if (exists(eid) || !entityExists(this.world, eid)) continue
      throw new Error(
        `Entity ${eid} cannot be brought back: another world with the same entity index has taken its id.`,
      )
    }
  }

  apply({ names, arrays }: PartState): boolean {
    const { listed, members } = this
    this.staying = arrays[At.Stamps]
    this.lives.onLeaving = this.noteLeaving
    let hasChanged = !this.isAsIn(arrays) && this.replace(arrays)
    for (let at = 0; at < members.length; at++) {
      const place = names.indexOf(listed[at], At.FirstComponent)
      if (place >= 0) hasChanged = members[at].restore(arrays[place]) || hasChanged
    }
    return hasChanged
  }

  private readonly noteLeaving = (eid: number): void => {
    const { stamps, internals } = this.lives
    if (stamps[eid] && stamps[eid] === this.staying![eid] && !this.fallen.has(eid))
      this.fallen.set(eid, [...(internals.entityComponents.get(eid) as Set<object>)])
  }

  private replace([[alive, total], ids, stamps]: PartState['arrays']): boolean {
    return replaceEntities(
      this.world,
      { alive, total, ids: ids as Int32Array, stamps: stamps as Int32Array },
      this.fallen,
    )
  }

  private isAsIn(arrays: PartState['arrays']): boolean {
    const { dense, aliveCount } = this.lives.internals.entityIndex
    const { stamps } = this.lives
    const ids = arrays[At.Ids]
    const then = arrays[At.Stamps]
    if (aliveCount !== arrays[At.Counts][0] || dense.length !== arrays[At.Counts][1]) return false
    for (let at = 0; at < dense.length; at++) {
      const eid = dense[at]
      if (eid !== ids[at] || (at < aliveCount && stamps[eid] !== then[eid])) return false
    }
    return true
  }

  private withKinds(state: PartState): PartState {
    const { roster, environment } = runtimeOf(this.world)
    const kindOf = createKindReader(this.world, Object.values(this.components))
    const [kinds, agents] = [new Int32Array(this.lives.stamps.length), new Uint8Array(this.lives.stamps.length)]
    for (const eid of idsInUse(state)) {
      kinds[eid] = kindOf(eid)
      agents[eid] = Number(roster.storeOf(eid) !== undefined)
    }
    const arrays = [...state.arrays, environment.generations.counts, kinds, agents]
    return { names: [...state.names, ...FOR_SAVES], arrays, extra: state.extra }
  }

  /**
   * The stamps for a save from another world. An entity here is taken for the saved one of its id and generation, as the
   * game has set its level up again, unless it has a component that the saved one had not and also lacks one that it had.
   */
  private recognise(saved: PartState, flags: readonly (TypedArray | undefined)[]): Int32Array {
    const { lives, members } = this
    const { roster, environment } = runtimeOf(this.world)
    const [generations, kinds, agents] = FOR_SAVES.map((name) => arrayNamed(saved, name))
    const kindOf = createKindReader(this.world, Object.values(this.components))
    const hasMore = (eid: number): boolean => kinds !== undefined && (kindOf(eid) & ~kinds[eid]) !== 0
    const hasLess = (eid: number): boolean =>
      (agents![eid] === 1 && !roster.storeOf(eid)) || flags.some((had, at) => had?.[eid] && !members[at].flags[eid])
    const isSame = (eid: number): boolean =>
      lives.exists(eid) &&
      environment.generations.of(eid) === (generations![eid] ?? 0) &&
      !(hasMore(eid) && hasLess(eid))
    const savedStamps = arrayNamed(saved, '(stamps)')
    let stamps: Int32Array = new Int32Array(64)
    for (const eid of idsInUse(saved)) {
      stamps = withRoomFor(stamps, eid)
      stamps[eid] = isSame(eid) ? lives.stampOf(eid) : (savedStamps?.[eid] ?? lives.newStamp())
    }
    return stamps
  }
}

/**
 * For `include`: which entities exist in a bitECS world, under which ids, and which of them have these components.
 * An entity that is brought back has no other components. The values in components must be included by themselves.
 */
export function entityState(components: Readonly<Record<string, object>> = {}): object {
  if (!isRecord(components))
    throw new TypeError(`entityState takes components by name, as in { Health }, not ${quote(components)}.`)
  for (const [name, component] of Object.entries(components))
    if (Object(component) !== component)
      throw new TypeError(`${quote(name)} must be a component, not ${quote(component)}.`)
  return { [PART]: (world: object, name: string): Part => new EntityPart(world, name, components) }
}
