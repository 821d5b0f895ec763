/** An axis-aligned rectangle on the ground. */
export interface Box {
  readonly leastU: number
  readonly leastV: number
  readonly mostU: number
  readonly mostV: number
}

/** Takes `u` and `v` of each corner. */
export function boxAround(corners: readonly number[]): Box {
  let [leastU, leastV, mostU, mostV] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = 0; at < corners.length; at += 2) {
    leastU = Math.min(leastU, corners[at])
    mostU = Math.max(mostU, corners[at])
    leastV = Math.min(leastV, corners[at + 1])
    mostV = Math.max(mostV, corners[at + 1])
  }
  return { leastU, leastV, mostU, mostV }
}

export const grown = ({ leastU, leastV, mostU, mostV }: Box, by: number): Box => ({
  leastU: leastU - by,
  leastV: leastV - by,
  mostU: mostU + by,
  mostV: mostV + by,
})

export const united = (a: Box, b: Box): Box => ({
  leastU: Math.min(a.leastU, b.leastU),
  leastV: Math.min(a.leastV, b.leastV),
  mostU: Math.max(a.mostU, b.mostU),
  mostV: Math.max(a.mostV, b.mostV),
})

export const touches = (a: Box, b: Box): boolean =>
  a.leastU <= b.mostU && b.leastU <= a.mostU && a.leastV <= b.mostV && b.leastV <= a.mostV

export const longerSideOf = (box: Box): number => Math.max(box.mostU - box.leastU, box.mostV - box.leastV)

/** The regions on either side of the line that halves a box's longer side. */
export function sidesOfHalves(box: Box): number[][] {
  const [u, v] = box.mostU - box.leastU === longerSideOf(box) ? [1, 0] : [0, 1]
  const middle = (u * (box.leastU + box.mostU) + v * (box.leastV + box.mostV)) / 2
  return [
    [u, v, middle],
    [-u, -v, -middle],
  ]
}

export function cornersOf({ leastU, leastV, mostU, mostV }: Box): number[] {
  return [leastU, leastV, leastU, mostV, mostU, mostV, mostU, leastV]
}
