/** A floor, and a box three metres high for each wall, as triangles. */
export function geometryOf({ size, walls }) {
  const positions = []
  const indices = []
  const addCorners = ([x, z, width, depth], y) =>
    positions.push(x, y, z, x, y, z + depth, x + width, y, z + depth, x + width, y, z) / 3 - 4
  const addQuad = (a, b, c, d) => indices.push(a, b, c, a, c, d)

  addCorners([0, 0, size, size], 0)
  addQuad(0, 1, 2, 3)
  for (const wall of walls) {
    const [base, top] = [addCorners(wall, 0), addCorners(wall, 3)]
    addQuad(top, top + 1, top + 2, top + 3)
    for (let side = 0; side < 4; side++)
      addQuad(base + side, base + ((side + 1) % 4), top + ((side + 1) % 4), top + side)
  }
  return { positions, indices }
}
