import { checkEntityId, type Runtime } from '../engine/runtime/index.ts'

/** One entity, and not whichever gets its id later. */
export class Subject {
  private readonly generation: number

  constructor(
    private readonly runtime: Runtime,
    readonly eid: number,
  ) {
    checkEntityId(eid)
    if (!runtime.host.exists(eid)) throw new Error(`Entity ${eid} does not exist in this world.`)
    this.generation = runtime.environment.generations.of(eid)
  }

  /** A rollback can make this true again. */
  get exists(): boolean {
    return this.runtime.environment.generations.of(this.eid) === this.generation
  }

  is(eid: number): boolean {
    return eid === this.eid && this.exists
  }
}
