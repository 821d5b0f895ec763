/** A cost against a baseline, which the guard holds near its usual value. */
export interface Reading {
  name: string
  ratio: number
  usual: number
}

/** Measures at least the ratios whose names are wanted. */
export type Gauge = (isWanted: (name: string) => boolean, smoke: boolean) => Reading[] | Promise<Reading[]>
