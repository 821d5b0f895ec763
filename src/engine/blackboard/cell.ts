/** A typed array, or a plain array of numbers. */
export interface NumberArray {
  [index: number]: number
  readonly length: number
}

/** Which row of a column is meant. One cursor serves many cells, so moving to the next agent is a single store. */
export class Cursor {
  index = 0
}

/** One column, as seen from the agent that is being ticked. `data` changes when the column grows or is bound. */
export class Cell {
  constructor(
    public data: NumberArray,
    public cursor: Cursor,
  ) {}

  // These stay tiny so that V8 always inlines them, and a float is never boxed on its way to a leaf.

  get value(): number {
    return this.data[this.cursor.index]
  }

  set value(value: number) {
    this.data[this.cursor.index] = value
  }
}
