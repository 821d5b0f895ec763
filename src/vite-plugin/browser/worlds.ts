import type { WorldListener } from '../../engine/runtime/index.ts'

/** The worlds of a page that have a behaviour system. It keeps none of them alive. */
export class Worlds {
  private readonly seen = new WeakSet<object>()
  private references: WeakRef<object>[] = []

  /** `onFound` is called once for each world, between its ticks. */
  constructor(onFound: (world: object) => void) {
    ;(globalThis as WorldListener).__hordetreeOnWorld = (world) => {
      if (this.seen.has(world)) return
      this.seen.add(world)
      this.references.push(new WeakRef(world))
      onFound(world)
    }
  }

  get all(): object[] {
    this.references = this.references.filter((reference) => reference.deref())
    return this.references.map((reference) => reference.deref()!)
  }
}
