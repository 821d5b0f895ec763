import { Prefab } from 'bitecs'
import { componentsByEntity, isPair } from './adapter.ts'
import type { Lives } from './lives.ts'

/**
 * The components that removed entities had, by stamp. With these an entity comes back whole, including components that
 * `entityState` does not list.
 */
export class Graves {
  /** The recorder's last tick, with which each new grave is marked. */
  tick = 0
  private readonly byStamp = new Map<number, { components: object[]; tick: number }>()

  constructor(
    private readonly world: object,
    private readonly lives: Lives,
  ) {}

  /** An entity without a stamp is in no snapshot. */
  bury(eid: number): void {
    const stamp = this.lives.stamps?.all[eid]
    if (!stamp) return
    const all = [...componentsByEntity(this.world).get(this.lives.ids.idOf(eid))!]
    this.byStamp.delete(stamp)
    this.byStamp.set(stamp, { components: all.filter((each) => each !== Prefab && !isPair(each)), tick: this.tick })
  }

  componentsOf(stamp: number): readonly object[] {
    return this.byStamp.get(stamp)?.components ?? []
  }

  forgetBefore(firstTick: number): void {
    for (const [stamp, { tick }] of this.byStamp) {
      if (tick >= firstTick) return
      this.byStamp.delete(stamp)
    }
  }
}
