/** The most rows that are matched exactly. The work grows with the cube of their number. */
export const MOST_MATCHED = 64

const SIZE = MOST_MATCHED + 1

/** Gives each row a column of its own, at the least sum of costs, by the Hungarian method. */
export class Matching {
  /** By `row * MOST_MATCHED + column`. */
  readonly costs = new Float64Array(MOST_MATCHED * MOST_MATCHED)
  /** The answer, by column. One more column holds the row that is being added. */
  readonly rowOf = new Int32Array(SIZE)
  private readonly rowPrice = new Float64Array(SIZE)
  private readonly columnPrice = new Float64Array(SIZE)
  private readonly distance = new Float64Array(SIZE)
  private readonly cameFrom = new Int32Array(SIZE)
  private readonly isReached = new Uint8Array(SIZE)

  solve(count: number): void {
    const { rowOf, cameFrom } = this
    rowOf.fill(-1)
    this.rowPrice.fill(0)
    this.columnPrice.fill(0)
    for (let row = 0; row < count; row++) {
      rowOf[count] = row
      this.distance.fill(Infinity)
      this.isReached.fill(0)
      let column = count
      while (rowOf[column] >= 0) column = this.reachNext(column, count)
      for (; column !== count; column = cameFrom[column]) rowOf[column] = rowOf[cameFrom[column]]
    }
  }

  /** One step of the search for the cheapest chain of moves that ends at a free column. */
  private reachNext(from: number, count: number): number {
    const { costs, rowOf, rowPrice, columnPrice, distance, isReached } = this
    const row = rowOf[from]
    isReached[from] = 1
    let next = -1
    for (let column = 0; column < count; column++) {
      if (isReached[column]) continue
      const cost = costs[row * MOST_MATCHED + column] - rowPrice[row] - columnPrice[column]
      if (cost < distance[column]) {
        distance[column] = cost
        this.cameFrom[column] = from
      }
      if (next < 0 || distance[column] < distance[next]) next = column
    }
    const step = distance[next]
    for (let column = 0; column <= count; column++) {
      if (isReached[column]) {
        rowPrice[rowOf[column]] += step
        columnPrice[column] -= step
      } else distance[column] -= step
    }
    return next
  }
}
