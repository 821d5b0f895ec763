export type BuildingsState = readonly (readonly [eid: number, obstacle: number])[]

/** Which of a world's entities own which of the mesh's obstacles. */
export class Buildings {
  /** The component that each owner has, so that the owner's removal is noticed. */
  readonly tag = {}
  private readonly obstacles = new Map<number, number>()
  private readonly owners = new Map<number, number>()
  private cachedState: BuildingsState | undefined

  obstacleOf(eid: number): number | undefined {
    return this.obstacles.get(eid)
  }

  ownerOf(obstacle: number): number | undefined {
    return this.owners.get(obstacle)
  }

  add(eid: number, obstacle: number): void {
    this.obstacles.set(eid, obstacle)
    this.owners.set(obstacle, eid)
    this.cachedState = undefined
  }

  /** Returns the id of the obstacle that the entity owned. */
  remove(eid: number): number | undefined {
    const obstacle = this.obstacles.get(eid)
    if (obstacle === undefined) return undefined
    this.obstacles.delete(eid)
    this.owners.delete(obstacle)
    this.cachedState = undefined
    return obstacle
  }

  /** Returns the same array until something changes. */
  get state(): BuildingsState {
    return (this.cachedState ??= [...this.obstacles].sort((a, b) => a[1] - b[1]))
  }

  restore(state: BuildingsState): void {
    if (state === this.cachedState || state.length + this.obstacles.size === 0) return
    this.obstacles.clear()
    this.owners.clear()
    for (const [eid, obstacle] of state) this.add(eid, obstacle)
    this.cachedState = state
  }
}
