import { checkEntityId, type Runtime } from '../engine/runtime/index.ts'

/** One entity, and not whichever gets its id later. */
export class Subject {
  /** Its index. */
  readonly eid: number
  private readonly generation: number

  constructor(
    private readonly runtime: Runtime,
    readonly id: number,
  ) {
    const { ids, generations } = runtime.environment
    checkEntityId((this.eid = ids.indexOf(id)))
    if (!runtime.host.exists(this.eid)) throw new Error(`Entity ${id} does not exist in this world.`)
    this.generation = generations.of(this.eid)
  }

  /** A rollback can make this true again. */
  get exists(): boolean {
    const { ids, generations } = this.runtime.environment
    return generations.of(this.eid) === this.generation && ids.idOf(this.eid) === this.id
  }

  is(eid: number): boolean {
    return eid === this.eid && this.exists
  }
}
