/** Builds a level of triangles with y up, a part at a time. */
export function solids() {
  const geometry = { positions: [], indices: [] }
  const quad = (...corners) => {
    const first = geometry.positions.push(...corners.flat()) / 3 - 4
    geometry.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner))
  }
  /** It rises along x from `y` to `farY`. */
  const floor = (left, right, near, far, y = 0, farY = y) =>
    quad([left, y, near], [left, y, far], [right, farY, far], [right, farY, near])
  const wall = (x, z, toX, toZ, bottom, top) => quad([x, bottom, z], [x, top, z], [toX, top, toZ], [toX, bottom, toZ])
  function box(left, right, near, far, bottom, top) {
    floor(left, right, near, far, top)
    for (const z of [near, far]) wall(left, z, right, z, bottom, top)
    for (const x of [left, right]) wall(x, near, x, far, bottom, top)
  }
  return { geometry, quad, floor, wall, box }
}

/** Turns points and levels about the y axis, so that nothing lines up with the voxels. */
export function turnedBy(angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const at = (x, z, y = 0) => ({ x: x * cos - z * sin, y, z: x * sin + z * cos })
  const turn = (geometry) => ({
    ...geometry,
    positions: geometry.positions.flatMap((x, index, all) =>
      index % 3 ? [] : Object.values(at(x, all[index + 2], all[index + 1])),
    ),
  })
  return { at, turn }
}

/** So many squares each way, of two triangles each. */
export function terrain(squares, side, heightAt) {
  const [positions, indices] = [[], []]
  for (let column = 0; column <= squares; column++) {
    for (let row = 0; row <= squares; row++) {
      const corner = positions.push(column * side, heightAt(column * side, row * side), row * side) / 3 - 1
      const across = corner + squares + 1
      if (column < squares && row < squares) indices.push(corner, corner + 1, across + 1, corner, across + 1, across)
    }
  }
  return { positions, indices }
}

export const joins = (navMesh, from, to) =>
  navMesh.nearestPoint(from, 0.1) !== undefined && Math.abs(navMesh.nearestPoint(to, 0.1, from)?.y - to.y) < 0.2

/** The ground that a survey gives to each area, by name. */
export function groundByArea({ faces, areas }) {
  const sums = {}
  for (const { corners, area } of faces) {
    for (let at = 0; at < corners.length; at += 2) {
      const next = (at + 2) % corners.length
      sums[areas[area]] =
        (sums[areas[area]] ?? 0) + (corners[next] * corners[at + 1] - corners[at] * corners[next + 1]) / 2
    }
  }
  return sums
}
