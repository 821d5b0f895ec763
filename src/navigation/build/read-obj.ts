import earcut from 'earcut'
import { isRecord, checkOptions, quote } from '../../engine/base/index.ts'
import { FLOOR_NAME } from '../mesh/areas.ts'
import type { LevelGeometry } from './level-geometry.ts'

export interface ObjOptions {
  /**
   * `true` makes each material an area of the same name. A record maps some materials to areas, and the rest are
   * "floor".
   */
  areas?: boolean | Readonly<Record<string, string>>
}

/** Statements that add nothing to a surface. */
const PASSED_OVER = new Set(
  'vt vn vp vc o g s mg l p mtllib maplib usemap lod bevel c_interp d_interp shadow_obj trace_obj'.split(' '),
)
/** Free-form curves, which have no area, and the settings that they share with surfaces. */
const CURVES = new Set('cstype deg bmat step curv curv2 parm end ctech stech'.split(' '))
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
const CORNER = /^([+-]?\d+)(\/[+-]?\d*){0,2}$/

function refuse(line: number, problem: string): never {
  throw new SyntaxError(`Line ${line} of the OBJ file ${problem}.`)
}

function* statementsOf(text: string): Generator<{ line: number; words: string[] }> {
  let words: string[] = []
  let line = 0
  for (const [index, whole] of [...text.split(/\r\n?|\n/), ''].entries()) {
    // Some tools call a material "Material #25".
    const content = whole.replace(/^\s*usemtl\s/.test(whole) ? /#(?!\d).*/ : /#.*/, '').trim()
    const goesOn = content.endsWith('\\')
    if (words.length === 0) line = index + 1
    for (const word of (goesOn ? content.slice(0, -1) : content).split(/\s+/)) if (word) words.push(word)
    if (goesOn || words.length === 0) continue
    yield { line, words }
    words = []
  }
}

/** Triangulates a face, which may be concave, and keeps its winding. */
function triangulate(corners: number[], positions: number[]): number[] {
  if (corners.length === 3) return corners
  const flattened = (axis: number): number[] =>
    corners.flatMap((vertex) => [positions[3 * vertex + ((axis + 1) % 3)], positions[3 * vertex + ((axis + 2) % 3)]])
  const turnOf = (flat: number[], a: number, b: number, c: number): number =>
    (flat[2 * b] - flat[2 * a]) * (flat[2 * c + 1] - flat[2 * a + 1]) -
    (flat[2 * b + 1] - flat[2 * a + 1]) * (flat[2 * c] - flat[2 * a])
  const { flat, turns, area } = [0, 1, 2]
    .map(flattened)
    .map((each) => {
      const fan = corners.slice(2).map((_, at) => turnOf(each, 0, at + 1, at + 2))
      return { flat: each, turns: fan, area: fan.reduce((sum, turn) => sum + turn) }
    })
    .reduce((best, view) => (Math.abs(view.area) > Math.abs(best.area) ? view : best))
  // A fan is how modelling tools show a quad that is not flat.
  if (turns.every((turn) => turn * area >= 0))
    return turns.flatMap((_, at) => [corners[0], corners[at + 1], corners[at + 2]])
  const ears = earcut(flat)
  for (let at = 0; at < ears.length; at += 3) {
    const [a, b, c] = ears.slice(at, at + 3)
    if (turnOf(flat, a, b, c) * area < 0) [ears[at + 1], ears[at + 2]] = [c, b]
  }
  return ears.map((corner) => corners[corner])
}

function readVertex(words: string[], line: number): number[] {
  const bad = words.find((word) => !DECIMAL.test(word) || !Number.isFinite(Number(word)))
  if (bad !== undefined) refuse(line, `has ${quote(bad)} where a number such as -1.5 belongs`)
  if (words.length < 3) refuse(line, 'has a vertex without all of x, y and z')
  // A weight or a colour may follow.
  return words.slice(0, 3).map(Number)
}

function readCorners(words: string[], line: number, verticesSoFar: number): number[] {
  if (words.length < 3) refuse(line, 'has a face with fewer than three corners')
  return words.map((word) => {
    const number = Number(CORNER.exec(word)?.[1])
    if (!number) refuse(line, `has ${quote(word)} where the number of a vertex belongs, counted from 1`)
    if (number < -verticesSoFar)
      refuse(line, `counts ${-number} vertices back, but only ${verticesSoFar} come before it`)
    return number < 0 ? verticesSoFar + number : number - 1
  })
}

/** Reads the faces of a Wavefront OBJ file as triangles, for `buildNavMesh` or `navMeshFromPolygons`. */
export function readObj(text: string, options: ObjOptions = {}): LevelGeometry {
  checkOptions('readObj', options, ['areas'])
  const { areas: naming = false } = options
  if (typeof naming !== 'boolean' && !(isRecord(naming) && Object.values(naming).every((to) => typeof to === 'string')))
    throw new TypeError(`"areas" is true, or gives materials an area, as in { Swamp: "mud" }, not ${quote(naming)}.`)
  if (typeof text !== 'string') throw new TypeError('readObj takes the text of an OBJ file, as a string.')

  const positions: number[] = []
  const faces: { line: number; corners: number[]; material: string }[] = []
  let material = ''
  for (const { line, words } of statementsOf(text)) {
    const [keyword, ...rest] = words
    if (keyword === 'v') positions.push(...readVertex(rest, line))
    else if (keyword === 'f') faces.push({ line, corners: readCorners(rest, line, positions.length / 3), material })
    else if (keyword === 'usemtl') material = rest.join(' ')
    else if (keyword === 'surf') refuse(line, 'has a free-form surface. Export it as polygons')
    else if (!PASSED_OVER.has(keyword) && !CURVES.has(keyword))
      refuse(line, `begins with ${quote(keyword.slice(0, 40))}, which is no statement of OBJ in UTF-8`)
  }
  if (faces.length === 0) throw new SyntaxError('The OBJ file has no faces.')

  const materials = new Set(faces.map((face) => face.material))
  const chosen = new Map(naming === true ? [...materials].map((name) => [name, name]) : Object.entries(naming))
  const unused = [...chosen.keys()].find((name) => !materials.has(name))
  if (unused !== undefined) throw new RangeError(`No face of the OBJ file has the material ${quote(unused)}.`)
  const areas = new Map<string, number>()
  const [indices, triangleAreas]: number[][] = [[], []]
  for (const face of faces) {
    const missing = face.corners.find((vertex) => 3 * vertex >= positions.length)
    if (missing !== undefined) refuse(face.line, `names vertex ${missing + 1}, but there are ${positions.length / 3}`)
    const area = chosen.get(face.material) || FLOOR_NAME
    if (!areas.has(area)) areas.set(area, areas.size)
    for (const vertex of triangulate(face.corners, positions)) {
      if (indices.push(vertex) % 3 === 0) triangleAreas.push(areas.get(area)!)
    }
  }
  return naming ? { positions, indices, areas: [...areas.keys()], triangleAreas } : { positions, indices }
}
