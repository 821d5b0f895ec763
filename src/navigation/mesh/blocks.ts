/** Allocates ranges of an array. A range that is given back is reused for one of the same length. */
export class Blocks {
  /** How long the array must be. */
  end = 0
  /** By length: where the free ranges begin. */
  private spare: (number[] | undefined)[] = []

  take(length: number): number {
    return this.spare[length]?.pop() ?? (this.end += length) - length
  }

  giveBack(first: number, end: number): void {
    if (end > first) (this.spare[end - first] ??= []).push(first)
  }

  copy(): Blocks {
    return Object.assign(new Blocks(), { end: this.end, spare: this.spare.map((firsts) => firsts?.slice()) })
  }
}
