import { Hash } from '../../engine/base/index.ts'
import { hashAgents, hashWorldValues, type StateList } from '../../engine/state/index.ts'

/** What the engine's own state is called beside the names in `include`. */
const AGENTS = 'agents'

/** In bytes. A world up to the first size is hashed whole after each tick. Of a larger one, only the parts up to the second. */
const SMALL = { world: 512 * 1024, part: 16 * 1024 }

/** The hashes of some parts of the state. */
export interface Fingerprint {
  names: readonly string[]
  hashes: readonly number[]
}

/** The parts to hash after each tick. */
export interface Checks {
  names: readonly string[]
  areAll: boolean
}

/** The names under which `recorded` has another hash than `now`, or one that `now` lacks. */
export const partsThatDiffer = (recorded: Fingerprint, now: Fingerprint): string[] =>
  recorded.names.filter((name, at) => recorded.hashes[at] !== now.hashes[now.names.indexOf(name)])

/** Hashes a world's state part by part, so that a difference has a name. */
export class Fingerprints {
  constructor(private readonly list: StateList) {}

  of(names: readonly string[]): Fingerprint {
    const state = this.list.read('Recording')
    const hashes = names.map((name) => {
      const ofPart = state.parts.find((each) => each.name === name)?.part.hash() ?? 0
      return (ofPart + (name === AGENTS ? hashAgents(state, this.list.runtime) : 0)) | 0
    })
    return { names, hashes }
  }

  ofAll(): Fingerprint {
    return this.of([...new Set([AGENTS, ...this.list.read('Recording').parts.map(({ name }) => name)])])
  }

  /** A cheap stand-in for all that is not among these names. It changes with spawns, removals, keys, events and the level. */
  outline(hashed: readonly string[]): number {
    const state = this.list.read('Recording')
    const { counters, order, parts } = state
    const hash = new Hash().number(counters.now).word(counters.tickCount).word(counters.spawnCount)
    if (!hashed.includes(AGENTS)) {
      hash.word(hashWorldValues(state))
      for (const { pool } of order) hash.word(pool.count).word(pool.sleepers.wakes)
    }
    for (const { part } of parts) hash.word(part.outline?.() ?? 0)
    return hash.value
  }

  chooseChecks(): Checks {
    const { order, parts } = this.list.read('Recording')
    const sizes = new Map([[AGENTS, order.reduce((sum, { pool }) => sum + pool.count * pool.bytesPerSlot, 0)]])
    for (const { name, part } of parts)
      sizes.set(
        name,
        part.gather().arrays.reduce((sum, { byteLength }) => sum + byteLength, sizes.get(name) ?? 0),
      )
    const areAll = [...sizes.values()].reduce((sum, size) => sum + size) <= SMALL.world
    return { names: [...sizes.keys()].filter((name) => areAll || sizes.get(name)! <= SMALL.part), areAll }
  }
}
